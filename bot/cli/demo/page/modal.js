// A form that the bot opens.

import { button, make } from "./dom.js";
import { markdown } from "./markdown.js";
import { MENU_KINDS, optionsOf } from "./menus.js";

/** `submit` takes the values by custom id, and gives the reason if they were not accepted. */
export function openModal(modal, submit) {
  const readers = new Map();
  const problem = make("p.problem", { role: "alert", hidden: true });
  const send = make("button.control.primary", {}, "Submit");
  const cancel = button("control", () => dialog.close(), "Cancel");
  const fields = modal.components.map((part) => field(part, readers));
  const form = make(
    "form",
    {},
    make("h2", {}, modal.title),
    fields,
    problem,
    make("footer", {}, cancel, send),
  );
  const dialog = make("dialog.modal", { ariaLabel: modal.title, onclose: () => dialog.remove() }, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    const reason = await submit(Object.fromEntries([...readers].map(([id, read]) => [id, read()])));
    send.disabled = false;
    if (reason) Object.assign(problem, { hidden: false, textContent: reason });
    else dialog.close();
  };
  document.body.append(dialog);
  dialog.showModal();
}

function field(part, readers) {
  if (part.type === 10) return markdown(part.content);
  const control = part.component ?? part.components?.[0] ?? part;
  const label = part.label ?? control.label;
  const [element, read] = input(control, label);
  if (read) readers.set(control.custom_id, read);
  const description = part.description && make("small", {}, part.description);
  return make("fieldset", {}, make("legend", {}, label), description, element);
}

/** The element, and a function that reads its value. */
function input(control, ariaLabel) {
  if (control.type === 4) {
    const { value, placeholder, min_length: minLength, max_length: maxLength } = control;
    const properties = {
      value,
      placeholder,
      minLength,
      maxLength,
      ariaLabel,
      required: control.required ?? true,
    };
    const element = make(control.style === 2 ? "textarea" : "input", properties);
    return [element, () => element.value];
  }
  if (control.type === 23) {
    const element = make("input", { type: "checkbox", checked: control.default, ariaLabel });
    return [element, () => element.checked];
  }
  if (!control.options && !(control.type in MENU_KINDS)) {
    return [make("small.missing", {}, "The demo can't upload a file."), null];
  }
  const isRadioGroup = control.type === 21;
  const single = isRadioGroup || (control.type !== 22 && (control.max_values ?? 1) === 1);
  const options = optionsOf(control);
  const shared = {
    name: control.custom_id,
    type: single ? "radio" : "checkbox",
    required: single && control.required,
  };
  const boxes = options.map((option) =>
    make("input", { ...shared, value: option.value, checked: option.default }),
  );
  const values = () => boxes.filter((box) => box.checked).map((box) => box.value);
  return [
    boxes.map((box, index) => make("label", {}, box, options[index].label)),
    () => (isRadioGroup ? values()[0] : { values: values(), kind: MENU_KINDS[control.type] ?? "string" }),
  ];
}
