//! Learning from games: actor-critic for the networks, and random nudges for the prices.
//! It is left out of the WebAssembly, which then loads sooner.

use crate::basics::*;
use crate::board::*;
use crate::descent::*;
use crate::game::*;
use crate::network::*;
use crate::plan::*;
use crate::policy::*;
use crate::table::*;
use std::sync::Mutex;

/// How much of a later surprise is credited to a decision, for each decision in between.
const CREDIT: f32 = 0.85;
/// The same for the choice of a move, where luck drowns more than the judge's errors do.
const MOVE_CREDIT: f32 = 0.7;
/// What winning is worth beside the margin, in its units.
const WIN: f32 = 1.5;
const CURIOSITY: f32 = 0.004;
/// What each card over `FULL_HAND` costs a draw, so that it hoards only where that pays well.
const HOARDING: f32 = 0.0012;
const FULL_HAND: i32 = 24;
/// A draw of tickets is seldom best, so it is forced this often, to learn what it is worth; more in a short game.
const EXPERIMENTS: f32 = 0.035;
const NUDGE: f32 = 0.25;

static TRAINER: Mutex<Option<Trainer>> = Mutex::new(None);

struct Step {
    decision: Decision,
    chances: Vec<f32>,
    taken: usize,
    forced: bool,
    hoarded: i32,
    standing: [Inputs; 2],
    judged: (f32, f32),
}

struct Trainer {
    slope: Numbers,
    descent: Descent,
}

impl Trainer {
    fn new() -> Trainer {
        Trainer { slope: zeros(), descent: Descent::new() }
    }

    /// Plays a deal twice, with opposite nudges to the prices, so that its luck cancels out.
    fn play(&mut self, board: &Board, styles: &[Style], learned: &Learned, chance: &mut Chance) {
        let deal = chance.fork();
        for sign in [1.0, -1.0] {
            self.learn(board, styles, learned, sign, &mut { deal });
        }
    }

    /// Plays a game, and learns from every seat that plays its best.
    fn learn(&mut self, board: &Board, styles: &[Style], learned: &Learned, sign: f32, chance: &mut Chance) {
        let mut table = Table::new(Game::dealt(board, styles.len(), chance), learned, chance);
        let (crowd, mut nudges) = (kind_of_table(&table.game), vec![]);
        for (seat, &style) in styles.iter().enumerate() {
            let nudge: [f32; PRICES] =
                std::array::from_fn(|_| if chance.unit() < 0.5 { -sign } else { sign });
            let nudged =
                std::array::from_fn(|k| (learned.prices[crowd][k] + NUDGE * nudge[k] * stiffness(k)).exp());
            (table.minds[seat].style, table.minds[seat].prices) = (style, Prices::new(nudged));
            table.think(seat, 0);
            nudges.push(nudge);
        }
        let mut steps: Vec<Vec<Step>> = styles.iter().map(|_| vec![]).collect();
        while !table.game.finished() {
            table.prepare();
            let (seat, decision) = (table.game.turn, table.decision(false));
            let best = decision.best();
            if styles[seat] != Style::Best {
                table.take(&decision.choices[best]);
                continue;
            }
            let tickets = decision.choices.iter().position(|each| each.network == VENTURE);
            let top = decision.choices[best].appeal;
            let mut chances: Vec<f32> =
                decision.choices.iter().map(|each| (each.appeal - top).at_least(-30.0).exp()).collect();
            if let Some(index) = tickets {
                chances[index] = if index == best { FAR } else { 0.0 };
            }
            let total: f32 = chances.iter().sum();
            chances.iter_mut().for_each(|each| *each /= total);
            let mut lot = chance.unit();
            let drawn = chances.iter().position(|each| {
                lot -= each;
                lot < 0.0
            });
            let plausible = |index: usize| decision.choices[index].appeal - top > -9.0;
            let lot = chance.unit() / (EXPERIMENTS * (1.0 + 3.0 * board.shortness()));
            let experiment = tickets.filter(|&k| k != best && lot < if plausible(k) { 1.5 } else { 0.15 });
            let (taken, standing) = (experiment.or(drawn).unwrap_or(best), table.standing(seat));
            let judged = table.judge(&standing);
            let draws = decision.choices[taken].network == DRAWING;
            let hoarded = if draws { (table.game.seats[seat].cards - FULL_HAND).max(0) } else { 0 };
            table.take(&decision.choices[taken]);
            steps[seat].push(Step {
                decision,
                chances,
                taken,
                forced: experiment.is_some(),
                hoarded,
                standing,
                judged,
            });
        }
        let (endings, slope) = (table.game.endings(), Learned::of_mut(&mut self.slope));
        for (seat, steps) in steps.iter().enumerate().filter(|each| !each.1.is_empty()) {
            let ending = (endings[seat].margin.clamp(-90.0, 90.0), endings[seat].win);
            let worth = |(margin, win): (f32, f32)| margin / POINTS_PER_UNIT + WIN * win;
            let (mut target, mut near) = (ending, worth(ending));
            let surprise =
                |to: (f32, f32), from: (f32, f32)| [(to.0 - from.0) / POINTS_PER_UNIT, to.1 - from.1];
            let [margin, win] = surprise(target, (0.0, 0.5));
            (0..PRICES).for_each(|k| slope.prices[crowd][k] += (margin + WIN * win) * nudges[seat][k]);
            for step in steps.iter().rev() {
                let [margin, win] = surprise(target, step.judged);
                let venture = step.decision.choices[step.taken].network == VENTURE;
                if venture {
                    // Mostly by how the game really ended, or it would learn to exploit the judge.
                    let [whole_margin, whole_win] = surprise(ending, step.judged);
                    let gained = 0.7 * (whole_margin + WIN * whole_win) + 0.3 * (margin + WIN * win);
                    teach_tickets(step, gained, learned, slope);
                }
                if step.forced {
                    (target, near) = (step.judged, worth(step.judged));
                    continue;
                }
                for (index, push) in [(MARGIN, margin), (WINNING, win)] {
                    let (network, slope) = (&learned.networks[index], &mut slope.networks[index]);
                    let layer = network.add(network.start(&step.standing[0]), 1, &step.standing[1]);
                    let pushes = network.back(&layer, push, slope);
                    (0..2).for_each(|half| slope.accumulate(half, &step.standing[half], &pushes));
                }
                if !venture {
                    reinforce(
                        step,
                        near - worth(step.judged) - HOARDING * step.hoarded as f32,
                        learned,
                        slope,
                    );
                }
                target.0 = CREDIT * target.0 + (1.0 - CREDIT) * step.judged.0;
                near = MOVE_CREDIT * near + (1.0 - MOVE_CREDIT) * worth(step.judged);
                target.1 = CREDIT * target.1 + (1.0 - CREDIT) * step.judged.1;
            }
        }
    }
}

fn teach_tickets(step: &Step, gained: f32, learned: &Learned, slope: &mut Learned) {
    let (position, choice) = (&step.decision.position, &step.decision.choices[step.taken]);
    let (network, slope) = (&learned.networks[VENTURE], &mut slope.networks[VENTURE]);
    let layer = network.add(network.start(position), 1, &choice.inputs);
    let pushes = network.back(&layer, gained - step.decision.ticket_gain, slope);
    slope.accumulate(0, position, &pushes);
    slope.accumulate(1, &choice.inputs, &pushes);
}

/// Makes the move taken likelier if it turned out better than was judged, and keeps the others alive.
fn reinforce(step: &Step, advantage: f32, learned: &Learned, slope: &mut Learned) {
    let entropy: f32 = step.chances.iter().filter(|&&each| each > 1e-3).map(|each| -each * each.ln()).sum();
    let mut shared = [None; 3];
    for (index, (choice, &chance)) in step.decision.choices.iter().zip(&step.chances).enumerate() {
        if index != step.taken && chance < 0.003 || chance > 0.999 {
            continue;
        }
        let push =
            advantage * (flag(index == step.taken) - chance) - CURIOSITY * chance * (chance.ln() + entropy);
        let (network, slope) = (&learned.networks[choice.network], &mut slope.networks[choice.network]);
        let (start, total) = shared[choice.network]
            .get_or_insert_with(|| (network.start(&step.decision.position), [0.0; HIDDEN]));
        let pushes = network.back(&network.add(*start, 1, &choice.inputs), push, slope);
        slope.accumulate(1, &choice.inputs, &pushes);
        (0..HIDDEN).for_each(|unit| total[unit] += pushes[unit]);
    }
    for (network, each) in shared.iter().enumerate() {
        if let Some((_, total)) = each {
            slope.networks[network].accumulate(0, &step.decision.position, total);
        }
    }
}

/// For each game between some styles, each deal from every seat, how the first did: see `spar` in train.py.
/// The others play by numbers of their own.
pub fn spar(reader: &mut Reader, learned: &Learned, chance: &mut Chance, reply: &mut Vec<f32>) {
    let (board, styles) = (Board::read(reader), reader.list(|r| STYLES[r.size()]));
    let theirs = reader.list(|r| f32::from_bits(r.int() as u32));
    let (theirs, size) = (Learned::of(theirs[..].try_into().unwrap()), styles.len());
    let effort = reader.size();
    for number in 0..reader.size() {
        let (chance, first) = (&mut Chance(chance.0 ^ (number / size) as u64).fork(), number % size);
        let mut table = Table::new(Game::dealt(&board, size, chance), theirs, chance);
        for (index, &style) in styles.iter().enumerate() {
            table.minds[(index + first) % size].style = style;
        }
        (table.minds[first].learned, table.minds[first].prices) = (learned, learned.prices_for(&table.game));
        let (mut drew_tickets, mut largest_hand) = (false, 0);
        while !table.game.finished() {
            table.effort = if table.game.turn == first { effort } else { 1 };
            table.prepare();
            table.play_on();
            drew_tickets |= !table.game.opening && table.game.seats[first].offer != 0;
            largest_hand = largest_hand.max(table.game.seats[first].cards);
        }
        let ending = table.game.endings()[first];
        reply.extend([ending.margin, ending.win, flag(ending.failed_tickets > 0)]);
        reply.extend([flag(drew_tickets), largest_hand as f32]);
    }
}

/// Plays the games asked for, and takes one step.
pub fn train(reader: &mut Reader, numbers: &mut [f32; NUMBERS], chance: &mut Chance) {
    let mut trainer = TRAINER.lock().unwrap();
    let trainer = trainer.get_or_insert_with(Trainer::new);
    for _ in 0..reader.int() {
        let board = Board::read(reader);
        for styles in reader.list(|r| r.list(|r| STYLES[r.size()])) {
            trainer.play(&board, &styles, Learned::of(numbers), chance);
        }
    }
    let slope = std::mem::replace(&mut trainer.slope, zeros());
    trainer.descent.step(numbers, slope, reader.thousandths() / 1000.0, reader.thousandths() / 1000.0);
}
