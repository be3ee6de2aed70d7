//! The moves worth considering and the appeal of each: a rule of thumb, corrected by a network.

use crate::basics::*;
use crate::board::*;
use crate::depots::Warehouses;
use crate::game::*;
use crate::network::*;
use crate::plan::*;
use crate::table::*;

const APPEAL_PER_GAIN: f32 = 25.0;
const TICKET_BAR: f32 = 0.04;
/// The input of a claim or a station that is a tenth of what it scores on a last turn.
const LAST_GAIN: usize = 25;
/// The cards in a warehouse for which it looks at a route outside its plan, or at placing a depot.
const WORTH_A_DETOUR: i32 = 4;
/// The input that marks a station.
const STATION: usize = 35;
const MOST_KEEPS: usize = 8;
/// With fewer cards in the pile, a failed tunnel could turn up the same ones for ever.
const THIN_PILE: i32 = 9;

pub struct Choice {
    pub action: Move,
    pub network: usize,
    pub inputs: Inputs,
    pub appeal: f32,
    /// The plan that comes with some tickets.
    plan: Option<Box<Plan>>,
}

pub struct Decision {
    pub position: Inputs,
    pub choices: Vec<Choice>,
    /// What a draw of tickets is expected to gain, in the units of training.
    pub ticket_gain: f32,
}

impl Decision {
    pub fn best(&self) -> usize {
        (0..self.choices.len())
            .rev()
            .max_by(|&a, &b| self.choices[a].appeal.total_cmp(&self.choices[b].appeal))
            .unwrap()
    }
}

impl Table<'_> {
    /// For the seat to move, once `prepare`d. With `every_claim`, no route that it can pay for is left out.
    pub fn decision(&self, every_claim: bool) -> Decision {
        let mut turn = Turn::new(self);
        let position = turn.position();
        if turn.me.offer != 0 {
            turn.keeps();
        } else if self.game.placing() {
            turn.first_depots();
        } else {
            turn.draws();
            if !self.game.second_card {
                turn.claims(every_claim);
                turn.stations();
                turn.restocking();
                turn.tickets();
            }
        }
        if turn.choices.is_empty() {
            turn.offer(Move::Pass, DRAWING, 0.0, inputs([]));
        }
        let mut starts = [None; NETWORKS];
        for choice in turn.choices.iter_mut().filter(|_| turn.mind.style != Style::Rush) {
            let network = &turn.mind.learned.networks[choice.network];
            let start = *starts[choice.network].get_or_insert_with(|| network.start(&position));
            choice.appeal += network.answer(&network.add(start, 1, &choice.inputs));
        }
        let mut ticket_gain = 0.0;
        // Tickets come last. So far their appeal is a gain, to be set beside the best of the other moves.
        if let Some((tickets, others)) =
            turn.choices.split_last_mut().filter(|each| each.0.network == VENTURE)
        {
            let best = others.iter().map(|each| each.appeal).reduce(f32::at_least).unwrap_or(0.0);
            let eager = turn.mind.style == Style::Collector
                && turn.plan.core.count_ones() <= 1
                && tickets.inputs[2] >= 0.6;
            ticket_gain = tickets.appeal;
            tickets.appeal = best + if eager { 1.0 } else { APPEAL_PER_GAIN * (ticket_gain - TICKET_BAR) };
        }
        Decision { position, choices: turn.choices, ticket_gain }
    }

    pub fn take(&mut self, choice: &Choice) {
        if let Some(plan) = &choice.plan {
            self.minds[self.game.turn].plan = **plan;
        }
        self.game.apply(&choice.action);
    }
}

struct Turn<'a> {
    table: &'a Table<'a>,
    game: &'a Game<'a>,
    me: &'a Seat,
    mind: &'a Mind<'a>,
    plan: &'a Plan,
    last: bool,
    /// By kind: its share of the cards that this seat has not seen.
    unseen: [f32; KINDS],
    blind_use: f32,
    choices: Vec<Choice>,
}

impl<'a> Turn<'a> {
    fn new(table: &'a Table<'a>) -> Self {
        let game = &table.game;
        let (me, mind) = (&game.seats[game.turn], &table.minds[game.turn]);
        let mut unseen = game.board.rules.cards;
        for kind in 0..KINDS {
            let shown: i32 = game.rivals(game.turn).map(|rival| game.seats[rival].shown[kind]).sum();
            unseen[kind] -= me.hand[kind] + game.discards[kind] + shown;
        }
        game.row.iter().filter(|&&card| card != GAP).for_each(|&card| unseen[card] -= 1);
        let pile = if game.deck.left > 0 { unseen } else { game.discards };
        let size = pile.iter().sum::<i32>().max(1) as f32;
        let unseen = pile.map(|count| count as f32 / size);
        let useful =
            (0..COLORS).filter(|&color| mind.plan.budget.spare[color] < 0).map(|color| unseen[color]);
        let blind_use = useful.sum::<f32>() + unseen[LOCOMOTIVE];
        let (last, choices) = (game.turns_left.is_some(), Vec::with_capacity(16));
        Turn { table, game, me, mind, plan: &mind.plan, last, unseen, blind_use, choices }
    }

    fn offer(&mut self, action: Move, network: usize, appeal: f32, inputs: Inputs) {
        self.choices.push(Choice { action, network, inputs, appeal, plan: None });
    }

    fn rivals(&self) -> impl Iterator<Item = &'a Seat> + use<'a> {
        let game = self.game;
        game.rivals(game.turn).map(move |rival| &game.seats[rival])
    }

    fn rival_trail(&self) -> i32 {
        self.rivals().map(|rival| rival.trail.length).max().unwrap()
    }

    /// The turns left if the rivals' cards suit them perfectly.
    fn safe_turns(&self) -> f32 {
        let fewest = self.rivals().map(|rival| {
            let to_lay = rival.trains - self.game.board.rules.last_round_trains;
            (to_lay + 5) / 6 + ((to_lay - rival.cards).max(0) + 1) / 2
        });
        if self.last { 1.0 } else { 1.0 + fewest.min().unwrap() as f32 }
    }

    fn position(&self) -> Inputs {
        let (game, me, plan, horizon) = (self.game, self.me, self.plan, self.mind.horizon);
        let (board, rules) = (game.board, &game.board.rules);
        let fastest = self.rivals().min_by_key(|rival| 2 * rival.trains - rival.cards).unwrap();
        let best_score = self.rivals().map(|rival| rival.score + 2 * rival.trains).max().unwrap();
        let stakes = || members(plan.core).map(|link| self.mind.stakes[link]);
        let wanted = game.row.iter().filter(|&&card| card < COLORS && plan.budget.spare[card] < 0);
        let trail_lead = (me.trail.length - self.rival_trail()) as f32;
        inputs([
            1.0,
            flag(game.second_card),
            flag(game.size > 2),
            (game.size - 2) as f32 / 2.0,
            flag(game.doubles_open()),
            horizon / 20.0,
            2.0 / (1.0 + horizon),
            flag(self.last),
            (self.safe_turns() - plan.core.count_ones() as f32).clamp(-3.0, 5.0) / 3.0,
            plan.turns / 20.0,
            (horizon - plan.turns).clamp(-8.0, 8.0) / 4.0,
            (horizon - plan.core_budget.turns).clamp(-4.0, 10.0) / 5.0,
            (horizon - (plan.core | plan.extra).count_ones() as f32).clamp(-3.0, 6.0) / 3.0,
            me.trains as f32 / 30.0,
            me.cards as f32 / 25.0,
            plan.budget.lacking.min(20) as f32 / 10.0,
            flag(plan.budget.lacking == 0),
            plan.core_budget.lacking.min(12) as f32 / 6.0,
            plan.core.count_ones() as f32 / 6.0,
            plan.stake as f32 / 40.0,
            stakes().fold(0.0, f32::at_least) / 20.0,
            (me.trains - plan.budget.trains) as f32 / 10.0,
            fastest.trains as f32 / 30.0,
            fastest.cards as f32 / 25.0,
            fastest.drawn_face_up as f32 / (fastest.drawn_face_up + fastest.drawn_blind + 2) as f32,
            (me.score + 2 * me.trains + plan.ticket_points - best_score) as f32 / 40.0,
            trail_lead / (5.0 + trail_lead.abs()) * rules.race() as f32 / 10.0,
            game.pile().min(30) as f32 / 30.0,
            me.hand[LOCOMOTIVE] as f32 / 5.0,
            self.blind_use,
            wanted.count() as f32 / 3.0,
            3.0 * board.tunnel_share,
            1.0 - board.wild_share,
            4.0 * board.long_share,
            rules.most_tickets as f32 / 10.0,
            game.stations_left(game.turn) as f32 / 3.0,
            board.shortness(),
            flag(rules.races_for_cities()),
            flag(!rules.mandala.is_empty()),
            flag(game.has_depots()),
            me.warehouse_size as f32 / 10.0,
            self.rivals().map(|rival| rival.warehouse_size).max().unwrap() as f32 / 10.0,
            game.depot_lead(game.turn) as f32 / 2.0,
            (me.trains - me.cards).clamp(-6, 12) as f32 / 6.0,
            (fastest.trains - fastest.cards).clamp(-6, 12) as f32 / 6.0,
            flag(fastest.trains <= 8 && fastest.cards + rules.last_round_trains >= fastest.trains),
            members(plan.core)
                .map(|link| self.mind.stakes[link] * self.table.readings[game.turn].wanted[link])
                .fold(0.0, f32::at_least)
                / 15.0,
            (me.ticket_count - self.rivals().map(|rival| rival.ticket_count).max().unwrap()).clamp(-3, 3)
                as f32
                / 2.0,
        ])
    }

    fn draws(&mut self) {
        let (game, plan, mind) = (self.game, self.plan, self.mind);
        let warehouse = game.best_warehouse(plan);
        if game.pile() > game.stores() as i32 {
            let appeal = if mind.style == Style::Rush { 0.0 } else { 2.4 * self.blind_use };
            let known = [1.0, 0.0, self.unseen[LOCOMOTIVE] * 8.0, self.blind_use];
            self.offer(Move::Blind { warehouse }, DRAWING, appeal, inputs(known));
        } else if game.pile() == 0 && !game.second_card {
            return;
        }
        let (mut stake, mut nearest, mut tunnels) = ([0.0f32; KINDS], [0.0f32; KINDS], [0.0; KINDS]);
        for index in members(plan.core | plan.extra) {
            let (color, link) = (plan.colors[index] as usize, &game.board.links[index]);
            let missing = link.length - self.me.hand[color];
            stake[color] = stake[color].at_least(mind.stakes[index] * flag(missing > 0));
            nearest[color] = nearest[color].at_least(if missing > 0 { 1.0 / missing as f32 } else { 0.0 });
            tunnels[color] += flag(link.tunnel);
        }
        // By colour: what the rivals stand to lose on links of it, and on those that one more card would pay for.
        let (mut denial, mut cutting) = ([0.0f32; KINDS], [0.0f32; KINDS]);
        let most = self.me.hand[..COLORS].iter().fold(0, |most, &count| most.max(count));
        for index in members(self.me.open & mind.contested) {
            let link = &game.board.links[index];
            for color in link.colors.into_iter().filter(|&color| color != GRAY) {
                let short = link.length - self.me.hand[color] - self.me.hand[LOCOMOTIVE];
                denial[color] = denial[color].at_least(mind.damage[index]);
                cutting[color] = cutting[color].at_least(mind.damage[index] * flag(short == 1));
            }
        }
        let most_lacking = plan.budget.spare[..COLORS].iter().fold(1, |most, spare| most.max(-spare));
        for (slot, &card) in game.row.iter().enumerate() {
            if card == GAP || game.row[..slot].contains(&card) || game.second_card && game.is_two_cards(card)
            {
                continue;
            }
            let (spare, wild) = (plan.budget.spare[card], card == LOCOMOTIVE);
            let lacking = (-spare).max(0) as f32;
            let appeal = match (mind.style, wild) {
                (Style::Rush, _) => -5.0,
                (_, true) => 0.5 + 1.5 * flag(spare < 0) + flag(!game.is_two_cards(card)),
                (_, false) => {
                    if spare < 0 {
                        1.6 + 0.15 * lacking
                    } else {
                        -1.5
                    }
                }
            };
            let known = [
                0.0,
                1.0,
                0.0,
                0.0,
                flag(wild),
                flag(game.is_two_cards(card)),
                flag(spare < 0),
                lacking / 4.0,
                lacking / most_lacking as f32,
                flag(plan.core_budget.spare[card] < 0),
                (-plan.core_budget.spare[card]).max(0) as f32 / 4.0,
                flag(spare == 0),
                spare.clamp(0, 6) as f32 / 3.0,
                self.me.hand[card] as f32 / 5.0,
                game.row.iter().filter(|&&other| other == card).count() as f32 - 1.0,
                self.unseen[card] * 8.0,
                stake[card] / 15.0,
                nearest[card],
                tunnels[card],
                self.rivals().map(|rival| rival.shown[card]).max().unwrap() as f32 / 4.0,
                denial[card] / 10.0,
                flag(self.me.hand[card] == most),
                flag(nearest[card] == 1.0) * stake[card] / 15.0,
                cutting[card] / 10.0,
            ];
            self.offer(Move::Take { slot, warehouse }, DRAWING, appeal, inputs(known));
        }
    }

    /// The chance that the rest of the hand does not cover a tunnel's surcharge.
    fn tunnel_risk(&self, link: &Link, paid: &Cards) -> f32 {
        if !link.tunnel {
            return 0.0;
        }
        let (color, locomotives_count) = self.game.costly(paid);
        let hit = self.unseen[color] + flag(locomotives_count) * self.unseen[LOCOMOTIVE];
        let left = |kind: usize| self.me.hand[kind] - paid[kind];
        match left(color) + if color != LOCOMOTIVE && link.wild { left(LOCOMOTIVE) } else { 0 } {
            0 => 1.0 - (1.0 - hit).powi(3),
            1 => hit * hit * (3.0 - 2.0 * hit),
            2 => hit.powi(3),
            _ => 0.0,
        }
    }

    /// The cards of a payment that the rest of a plan needed.
    fn harm(paid: &Cards, spare: &Cards) -> f32 {
        (0..COLORS).map(|color| (paid[color] - spare[color].max(0)).max(0)).sum::<i32>() as f32
    }

    /// One way to pay in a colour, with as few locomotives and stand-ins as can be.
    fn payment(&self, link: &Link, color: usize, spare: &Cards) -> Option<Cards> {
        let hand = &self.me.hand;
        let most_groups = match (link.stand_in, link.locomotives) {
            (0, _) => 0,
            (_, 0) => link.length,
            (_, locomotives) => locomotives,
        };
        (0..=most_groups).find_map(|groups| {
            let (size, least) = (link.length - groups, (link.locomotives - groups).max(0));
            let mut paid = [0; KINDS];
            paid[color] = hand[color].min(size - least);
            paid[LOCOMOTIVE] = size - paid[color];
            let allowed = if link.wild { hand[LOCOMOTIVE] } else { hand[LOCOMOTIVE].min(least) };
            if paid[LOCOMOTIVE] > allowed || size + groups * link.stand_in > self.me.cards {
                return None;
            }
            for _ in 0..groups * link.stand_in {
                let held = (0..KINDS).filter(|&kind| hand[kind] > paid[kind]);
                paid[held.max_by_key(|&kind| (kind != LOCOMOTIVE, spare[kind] - paid[kind]))?] += 1;
            }
            Some(paid)
        })
    }

    /// The half and the payment that set the plan back least, with the cards that it would then miss.
    fn best_payment(&self, index: usize) -> Option<(usize, Cards, f32, f32)> {
        let (link, plan) = (&self.game.board.links[index], self.plan);
        let (mut spare, mut core_spare) = (plan.budget.spare, plan.core_budget.spare);
        for (links, cards) in [(plan.core | plan.extra, &mut spare), (plan.core, &mut core_spare)] {
            if has(links, index) {
                cards[plan.colors[index] as usize] += link.length - link.locomotives;
            }
        }
        let mut best = (FAR, None);
        for half in self.game.free_halves(index) {
            let printed = link.colors[half];
            for color in if printed == GRAY { 0..COLORS } else { printed..printed + 1 } {
                let Some(paid) = self.payment(link, color, &spare) else { continue };
                let (harm, core_harm) = (Self::harm(&paid, &spare), Self::harm(&paid, &core_spare));
                let setback = 1.3 * paid[LOCOMOTIVE] as f32 + 0.7 * harm + 0.4 * core_harm;
                let loss = setback * flag(!self.last) + 5.0 * self.tunnel_risk(link, &paid);
                let loss = loss + 0.02 * (spare[color] - paid[color]) as f32;
                if loss < best.0 {
                    best = (loss, Some((half, paid, harm, core_harm)));
                }
            }
        }
        best.1
    }

    fn claims(&mut self, every_claim: bool) {
        let (game, board, me, mind, plan) = (self.game, self.game.board, self.me, self.mind, self.plan);
        let parts = board.parts(me.own);
        let tickets_now = game.ticket_score(game.turn, &parts, me.stations).0;
        let ends_of =
            |trail: &Trail| if trail.length > 0 { 1 << trail.ends[0] | 1 << trail.ends[1] } else { 0u64 };
        let rival_cities = self.rivals().fold(0, |all, rival| all | rival.cities);
        let rival_ends = self.rivals().fold(0, |all, rival| all | ends_of(&rival.trail));
        let most = me.hand[..COLORS].iter().fold(0, |most, &count| most.max(count));
        let closing = mind.horizon < 3.5 || me.trains <= 8;
        let anything = every_claim || game.pile() == 0 || mind.style == Style::Rush;
        let full =
            game.seats.iter().filter(|owner| owner.warehouse_size >= WORTH_A_DETOUR && me.depots_left > 0);
        let (stocked, sights_now) = (full.fold(0, |all, owner| all | owner.depots), board.sights(&parts));
        let (rival_trail, mut unplanned) = (self.rival_trail(), 0);
        for index in members(me.open) {
            let link = &board.links[index];
            let held = link.colors.map(|color| if color == GRAY { most } else { me.hand[color] });
            if link.trains > me.trains
                || link.stand_in == 0 && held[0].max(held[1]) + me.hand[LOCOMOTIVE] < link.length
            {
                continue;
            }
            let (core, extra) = (has(plan.core, index), has(plan.extra, index));
            let notable = core
                || extra
                || mind.damage[index] > 1.5
                || link.ends & stocked != 0
                || closing && link.ends & (me.cities | rival_ends) != 0;
            if !notable && !anything && (unplanned >= 2 || link.length < 4 && !closing) {
                continue;
            }
            let Some((half, paid, harm, core_harm)) = self.best_payment(index) else { continue };
            let risk = self.tunnel_risk(link, &paid);
            if risk > 0.0 && (1..THIN_PILE).contains(&game.pile()) && !self.last {
                continue;
            }
            unplanned += !notable as i32;
            let touching = (link.ends & me.cities).count_ones();
            let mut joined = parts;
            joined.join(link.ends);
            let tickets = match touching > 0 || closing {
                true => (game.ticket_score(game.turn, &joined, me.stations).0 - tickets_now) as f32,
                false => 0.0,
            };
            let sights = if board.has_sights { board.sights(&joined) - sights_now } else { 0 };
            let trail = if closing && touching > 0 || board.rules.races_for_cities() {
                board.long_trail(me.own | bit(index), &joined).length.max(me.trail.length)
            } else {
                me.trail.length + if link.ends & ends_of(&me.trail) != 0 { link.length } else { 0 }
            };
            let lead = |trail: i32| (trail - rival_trail).signum();
            let bonus = ((lead(trail) - lead(me.trail.length)) * board.rules.race()) as f32;
            let mandala = match self.last {
                true => board.mandala(me.own | bit(index), me.tickets) - board.mandala(me.own, me.tickets),
                false => 0,
            };
            let gain = ((link.points + mandala + sights) as f32 + tickets + bonus) * (1.0 - risk);
            let locomotives = (paid[LOCOMOTIVE] - link.locomotives).max(0) as f32;
            let ends_game = !self.last && me.trains - link.trains <= board.rules.last_round_trains;
            let steps = plan.core.count_ones() + plan.new_stations.count_ones() - core as u32;
            let starves = !core && me.trains - link.trains < plan.core_budget.trains;
            let strands = starves || ends_game && steps > (plan.core_budget.lacking == 0) as u32;
            let (stake, damage) = (mind.stakes[index], mind.damage[index]);
            let hurry = ((plan.core | plan.extra).count_ones() as f32 + 1.5 - mind.horizon).clamp(0.0, 3.0);
            let mut appeal = 0.2 * damage - 0.7 * harm - 4.0 * risk - 6.0 * flag(strands);
            if core || extra {
                appeal += 0.12 * stake + flag(core) + 1.5 * hurry - 1.0;
                appeal += if plan.budget.lacking == 0 { 6.0 } else { -locomotives };
            } else {
                appeal += 0.15 * link.points as f32 - locomotives - 5.0;
            }
            if self.last {
                appeal = 3.0 + 0.7 * gain;
            }
            appeal += match mind.style {
                Style::Cutter => 0.5 * damage,
                Style::Eager if core || extra => 4.0,
                Style::Patient if core || extra => -1.5 * flag(hurry == 0.0 && plan.budget.lacking > 0),
                Style::Patient => -0.4 * damage * flag(!self.last),
                _ => 0.0,
            };
            if mind.style == Style::Rush {
                let ready = me.cards >= me.trains || self.last || game.pile() == 0;
                appeal = if ready {
                    30.0 * link.length as f32 + 15.0 * flag(touching > 0) - 9.0 * locomotives + 60.0
                } else {
                    -99.0
                };
            }
            let colors = link.colors[half];
            let shown = |rival: &Seat| {
                if colors == GRAY {
                    *rival.shown[..COLORS].iter().max().unwrap()
                } else {
                    rival.shown[colors]
                }
            };
            let known = [
                flag(core),
                flag(extra),
                flag(!core && !extra),
                link.length as f32 / 4.0,
                link.points as f32 / 10.0,
                stake / 10.0,
                stake * mind.wanted[index] / 5.0,
                stake * self.table.readings[game.turn].wanted[index] / 8.0,
                mind.wanted[index],
                damage.at_most(30.0) / 8.0,
                locomotives / 2.0,
                harm / 3.0,
                core_harm / 3.0,
                flag(touching > 0),
                flag(joined.all().len() < parts.all().len()),
                (trail - me.trail.length) as f32 / 6.0,
                (link.ends & rival_cities).count_ones() as f32,
                flag(link.ends & rival_ends != 0),
                flag(game.doubles_open() && game.free_halves(index).count() > 1),
                2.0 * risk,
                flag(link.tunnel),
                flag(ends_game),
                flag(strands) * plan.stake as f32 / 20.0,
                tickets / 20.0,
                bonus / 10.0 * flag(closing),
                gain / 10.0 * flag(self.last),
                flag(colors == GRAY),
                (self.rivals().map(shown).max().unwrap() as f32 / link.length as f32).at_most(1.0),
                (paid.iter().sum::<i32>() - link.length) as f32 / 3.0,
                flag(me.trains - link.trains <= 8),
                flag(touching == 0 && me.own != 0),
                members(plan.core & (board.links_at[link.a] | board.links_at[link.b]) & !bit(index))
                    .map(|next| mind.stakes[next])
                    .fold(0.0, f32::at_least)
                    / 10.0,
                flag(!core && !extra && link.trains > me.trains - plan.budget.trains),
                sights as f32 / 3.0,
                (link.trains - link.length) as f32,
                0.0,
                damage.at_most(30.0) / 8.0 * flag(mind.horizon < 5.0),
                flag(me.trains - link.trains - board.rules.last_round_trains <= me.cards - link.length),
                flag(ends_game) * (me.trains - link.trains).min(me.cards - link.length) as f32 / 2.0,
                stake / 10.0 * flag(link.length <= 2),
            ];
            let claim = |collect| Move::Claim { link: index, half, paid, settled: false, collect };
            self.offer(claim(0), BUILDING, appeal, inputs(known));
            if me.depots_left == 0 || self.last {
                continue;
            }
            let within_reach = game.warehouses_at(link.ends);
            for collect in (1..=within_reach).filter(|set| set & !within_reach == 0) {
                self.collection(claim(collect), collect, link, appeal, inputs(known));
            }
            let unreached = within_reach >> game.turn & 1 == 0 && me.warehouse_size >= WORTH_A_DETOUR;
            let site = members(link.ends & game.depot_sites())
                .min_by_key(|&city| (board.links_at[city] & !game.built()).count_ones());
            if let Some(city) = site.filter(|_| unreached && (core || extra) && !link.tunnel) {
                self.collection(Move::Depot(city), 1 << game.turn, link, appeal, inputs(known));
            }
        }
    }

    /// Offers a claim that empties some warehouses, or the placing of a depot for such a claim.
    fn collection(
        &mut self,
        action: Move,
        warehouses: Warehouses,
        link: &Link,
        appeal: f32,
        mut known: Inputs,
    ) {
        let (game, me, placing) = (self.game, self.me, matches!(action, Move::Depot(_)));
        let spent = warehouses.count_ones() as i32 + placing as i32;
        if spent > me.depots_left {
            return;
        }
        let cards: i32 = members(warehouses).map(|owner| game.seats[owner].warehouse_size).sum();
        let robbed = cards - if warehouses >> game.turn & 1 != 0 { me.warehouse_size } else { 0 };
        let needed = (me.trains - link.trains - (me.cards - link.length)).max(0) + self.plan.budget.lacking;
        let useful = (cards as f32).at_most(0.6 * needed as f32 + 1.0).at_most(3.0 * self.mind.horizon);
        let lost = (game.depot_swing(game.turn, 0) - game.depot_swing(game.turn, spent)) as f32;
        known[HALF - 7..].copy_from_slice(&[
            spent as f32,
            flag(placing),
            cards as f32 / 8.0,
            useful / 8.0,
            robbed as f32 / 8.0,
            lost / 10.0,
            flag(spent == me.depots_left),
        ]);
        let worth = useful + 0.5 * robbed as f32 - 0.4 * lost - 3.0 * spent as f32;
        self.offer(action, BUILDING, appeal + 0.8 * worth, known);
    }

    /// With nothing else to do, it gives up its depots, which turns the warehouses into a deck.
    fn restocking(&mut self) {
        let stored = self.game.seats.iter().any(|seat| seat.warehouse_size > 0);
        let stuck = self.choices.is_empty() && self.game.pile() == 0 && stored && self.me.depots_left > 0;
        if let Some(city) = members(self.game.depot_sites()).next().filter(|_| stuck) {
            self.offer(Move::Depot(city), BUILDING, 0.0, inputs([]));
        }
    }

    /// A first depot belongs where the plan goes, and where a rival would find it dear to follow.
    fn first_depots(&mut self) {
        let (game, board, plan) = (self.game, self.game.board, self.plan);
        let on_plan = board.touched(plan.core | plan.extra).0 & game.depot_sites();
        for city in members(if on_plan != 0 { on_plan } else { game.depot_sites() }) {
            let exits = board.links_at[city];
            let ease = |link: usize| {
                (1.0 + flag(board.links[link].colors[0] == GRAY)) / board.links[link].length as f32
            };
            let (mine, open) = (exits & (plan.core | plan.extra), members(exits).map(ease).sum::<f32>());
            let mut known = inputs([]);
            known[26..32].copy_from_slice(&[
                (exits & plan.core).count_ones() as f32,
                (exits & plan.extra).count_ones() as f32,
                exits.count_ones() as f32 / 4.0,
                open / 3.0,
                members(mine).map(ease).fold(0.0, f32::at_least),
                members(exits & !mine).map(ease).fold(0.0, f32::at_least),
            ]);
            self.offer(Move::Depot(city), TICKETS, 1.5 * known[26] + known[27] - 0.6 * open, known);
        }
    }

    fn stations(&mut self) {
        let (game, me, plan) = (self.game, self.me, self.plan);
        let size = me.stations.count_ones() as i32 + 1;
        if plan.new_stations == 0 {
            return;
        }
        let color = (0..COLORS).max_by_key(|&c| (me.hand[c].min(size), plan.budget.spare[c])).unwrap();
        let mut paid = [0; KINDS];
        paid[color] = me.hand[color].min(size);
        paid[LOCOMOTIVE] = size - paid[color];
        let parts = game.board.parts(me.own);
        let points = |stations| game.ticket_score(game.turn, &parts, stations).0;
        for city in members(plan.new_stations).filter(|_| paid[LOCOMOTIVE] <= me.hand[LOCOMOTIVE]) {
            let tickets = (points(me.stations | 1 << city) - points(me.stations)) as f32;
            let gain = tickets - game.board.rules.station_points as f32;
            let hurry = (plan.core.count_ones() as f32 + 3.5 - self.mind.horizon).clamp(0.0, 3.0);
            let appeal =
                if self.last { 3.0 + 0.7 * gain } else { 2.0 * hurry + 3.0 * flag(plan.core == 0) - 1.0 };
            let mut known = inputs([]);
            (known[10], known[23]) = (paid[LOCOMOTIVE] as f32 / 2.0, tickets / 20.0);
            (known[LAST_GAIN], known[STATION]) = (gain / 10.0 * flag(self.last), 1.0);
            self.offer(Move::Station { city, paid }, BUILDING, appeal, known);
        }
    }

    /// Roughly the trains that a ticket would add to the plan.
    fn extra_trains(&self, ticket: &Ticket) -> f32 {
        let (a, b) = ticket.pair;
        (self.mind.detours[a] + self.mind.detours[b]).at_most(1.2 * self.game.board.spans[a][b])
    }

    fn tickets(&mut self) {
        let (game, me, plan, board) = (self.game, self.me, self.plan, self.game.board);
        let left = (game.ticket_deck | game.tickets_under).count_ones() as usize;
        let time = self.mind.horizon - plan.core_budget.turns - 1.0;
        let unlikely =
            time < 0.0 && !self.last || plan.core_budget.lacking > 12 || self.mind.style == Style::Rush;
        if left == 0 || unlikely && !self.choices.is_empty() {
            return;
        }
        let room = ((me.trains - plan.core_budget.trains) as f32).at_most(1.5 * time + 0.2 * me.cards as f32);
        let parts = board.parts(me.own);
        let (mut gains, mut free, mut near) = (Vec::with_capacity(board.tickets.len()), 0.0, 0.0);
        for ticket in members(board.regular_tickets & !me.tickets).map(|ticket| &board.tickets[ticket]) {
            let (trains, penalty) = (self.extra_trains(ticket), ticket.penalty as f32);
            let gain = if self.last {
                parts.worth(ticket) as f32
            } else if trains <= room {
                (penalty - trains - penalty * (trains / (room + 1.0)).powi(2)).at_least(-penalty)
            } else {
                -penalty
            };
            free += flag(trains == 0.0);
            near += flag(trains <= room.at_most(4.0));
            gains.push((gain * 16.0) as i32);
        }
        gains.sort_unstable();
        // Every ticket that gains is kept, or else the one that loses least.
        let (size, drawn) = (gains.len().max(1) as f32, board.rules.draw.min(left) as i32);
        let mut expected = 0.0;
        for (worse, &gain) in gains.iter().enumerate() {
            let best_of = ((worse + 1) as f32 / size).powi(drawn) - (worse as f32 / size).powi(drawn);
            expected += gain as f32 / 16.0 * if gain > 0 { drawn as f32 / size } else { best_of };
        }
        let last_claim = self.choices.iter().map(|each| each.inputs[LAST_GAIN]).fold(0.0, f32::at_least);
        let usual_bar = (7.0 + 0.7 * plan.core.count_ones() as f32) * (1.0 - board.shortness());
        let bar = if self.last { 1.0 + 10.0 * last_claim } else { usual_bar };
        let appeal = (expected - bar) / 25.0;
        let known = [
            1.0,
            expected / 6.0,
            room.clamp(0.0, 25.0) / 10.0,
            time.clamp(0.0, 20.0) / 10.0,
            4.0 * free / size,
            3.0 * near / size,
            flag(plan.core == 0),
            (me.ticket_count - self.rivals().map(|rival| rival.ticket_count).max().unwrap()).clamp(-3, 3)
                as f32
                / 2.0,
            flag(!board.rules.mandala.is_empty()),
            last_claim,
        ];
        self.offer(Move::DrawTickets, VENTURE, appeal, inputs(known));
    }

    fn keeps(&mut self) {
        let (game, me, board) = (self.game, self.me, self.game.board);
        let (least, most_long) =
            if game.opening { (board.rules.keep, board.rules.keep_long) } else { (1, 99) };
        let mut sets = vec![];
        let mut kept = me.offer;
        while kept != 0 {
            if kept.count_ones() >= least.min(me.offer.count_ones())
                && (kept & board.long_tickets).count_ones() <= most_long
            {
                sets.push(kept);
            }
            kept = (kept - 1) & me.offer;
        }
        let penalty = |kept: Tickets| members(kept).map(|ticket| board.tickets[ticket].penalty).sum::<i32>();
        if self.mind.style == Style::Rush {
            return sets.into_iter().for_each(|kept| {
                self.offer(Move::Keep(kept), TICKETS, -9.0 * penalty(kept) as f32, inputs([]))
            });
        }
        let (mut planner, mut chance) = (self.table.planner(game.turn), self.mind.chance);
        let mut plan_for = |kept: Tickets, from: Option<Plan>, tries: usize| {
            planner.tickets = me.tickets | kept;
            (kept, planner.improve(from.and_then(|plan| planner.carry_over(&plan)), tries, &mut chance))
        };
        let effort = self.table.effort;
        let mut plans: Vec<_> =
            sets.into_iter().map(|kept| plan_for(kept, None, effort.min(8) + 1)).collect();
        plans.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        plans.truncate(MOST_KEEPS);
        plans.iter_mut().for_each(|each| *each = plan_for(each.0, Some(each.1), 3 * effort));
        let best = plans.iter().map(|each| each.1.value).fold(-FAR, f32::at_least);
        for (kept, plan) in plans {
            let mut known = inputs([]);
            known[12..26].copy_from_slice(&[
                1.0,
                flag(game.opening),
                (plan.value - best).at_least(-30.0) / 10.0,
                kept.count_ones() as f32 / 3.0,
                penalty(kept) as f32 / 20.0,
                plan.core_budget.trains as f32 / 20.0,
                plan.core.count_ones() as f32 / 6.0,
                plan.stake as f32 / 40.0,
                (self.mind.horizon - plan.core_budget.turns).clamp(-4.0, 16.0) / 8.0,
                (me.ticket_count + kept.count_ones() as i32 - plan.completed) as f32,
                (plan.turns - self.plan.turns) / 5.0,
                plan.trail as f32 / 30.0,
                (me.trains - plan.core_budget.trains).min(15) as f32 / 10.0,
                plan.mandala as f32 / 15.0,
            ]);
            let stakes = {
                planner.tickets = me.tickets | kept;
                planner.stakes(&plan)
            };
            known[32..38].copy_from_slice(&[
                plan.route_points as f32 / 50.0,
                plan.budget.turns / 20.0,
                plan.core_budget.lacking as f32 / 15.0,
                members(plan.core).map(|link| stakes[link]).sum::<f32>() / 40.0,
                members(plan.core).map(|link| stakes[link]).fold(0.0, f32::at_least) / 20.0,
                members(plan.core).filter(|&link| board.links[link].length <= 2).count() as f32 / 3.0,
            ]);
            let greed = if self.mind.style == Style::Collector { 2.0 * plan.completed as f32 } else { 0.0 };
            self.offer(Move::Keep(kept), TICKETS, 0.4 * (plan.value - best) + greed, known);
            self.choices.last_mut().unwrap().plan = Some(Box::new(plan));
        }
    }
}
