//! A plan for all of a seat's trains, improved a little every turn by trying variations on it.

use crate::basics::*;
use crate::board::*;
use crate::game::*;

pub const PRICES: usize = 24;

/// What a plan is weighed by, in points and turns. All are positive; learned.py names them in this order.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Prices {
    train: f32,
    claim: f32,
    missing_card: f32,
    branch: f32,
    station: f32,
    turns_per_card: f32,
    turns_per_lopsided_card: f32,
    gray_lopsidedness: f32,
    turns_per_locomotive: f32,
    turns_per_tunnel: f32,
    turn: f32,
    link_risk: f32,
    short_link_risk: f32,
    contested: f32,
    unplanned_train: f32,
    spare_card_use: f32,
    trail: f32,
    most_tickets: f32,
    mandala: f32,
    rival_pace: f32,
    horizon_doubt: f32,
    late: f32,
    overrun: f32,
    cut: f32,
}

impl Prices {
    pub fn new(values: [f32; PRICES]) -> Prices {
        // The struct is `PRICES` floats in a row, which the compiler checks here.
        unsafe { std::mem::transmute(values) }
    }
}

/// Some links set against the hand.
#[derive(Clone, Copy, Default)]
pub struct Budget {
    /// By kind: the cards left over, or lacking if negative.
    pub spare: Cards,
    lopsided: [f32; COLORS],
    wild_length: i32,
    claims: f32,
    pub trains: i32,
    pub lacking: i32,
    pub turns: f32,
}

#[derive(Clone, Copy)]
pub struct Plan {
    /// Unclaimed links for the tickets.
    pub core: Links,
    /// Unclaimed links for their own points and the longest path.
    pub extra: Links,
    pub borrowed: Links,
    pub new_stations: Cities,
    pub core_budget: Budget,
    pub budget: Budget,
    /// By planned link: the colour set aside for it.
    pub colors: [u8; MOST_LINKS],
    pub route_points: i32,
    pub ticket_points: i32,
    pub completed: i32,
    pub mandala: i32,
    /// The points for attractions and districts.
    pub sights: i32,
    /// The ticket points that depend on the core being built.
    pub stake: i32,
    pub trail: i32,
    /// With the trains that nothing is planned for.
    pub turns: f32,
    pub value: f32,
}

impl Plan {
    pub fn none() -> Plan {
        Plan {
            core: 0,
            extra: 0,
            borrowed: 0,
            new_stations: 0,
            core_budget: Budget::default(),
            budget: Budget::default(),
            colors: [0; MOST_LINKS],
            route_points: 0,
            ticket_points: 0,
            completed: 0,
            mandala: 0,
            sights: 0,
            stake: 0,
            trail: 0,
            turns: 0.0,
            value: -FAR,
        }
    }
}

/// The turns that a seat can expect before a rival ends the game, this one included.
pub fn horizon(game: &Game, seat: usize, prices: &Prices) -> f32 {
    if game.turns_left.is_some() {
        return 1.0;
    }
    let rules = &game.board.rules;
    let turns = game.rivals(seat).map(|rival| {
        let rival = &game.seats[rival];
        let to_lay = (rival.trains - rules.last_round_trains) as f32;
        let usual = ((rules.trains - rival.trains) as f32 + 4.0 * game.board.usual_claim)
            / (rival.own.count_ones() + 4) as f32;
        let to_draw = (to_lay - 0.93 * rival.cards_in_reach() as f32).at_least(0.0);
        (to_lay / usual + 0.3).at_least(1.0) + prices.rival_pace * to_draw
    });
    1.0 + turns.fold(FAR, f32::at_most)
}

pub struct Planner<'a> {
    game: &'a Game<'a>,
    seat: usize,
    me: &'a Seat,
    prices: &'a Prices,
    /// By link: the chance that a rival wants it, and what they would lose without it.
    wanted: &'a Costs,
    damage: &'a Costs,
    pub tickets: Tickets,
    pub horizon: f32,
    trail_value: f32,
    own_parts: Parts,
    lendable: Links,
}

impl<'a> Planner<'a> {
    pub fn new(
        game: &'a Game,
        seat: usize,
        prices: &'a Prices,
        wanted: &'a Costs,
        damage: &'a Costs,
    ) -> Self {
        let (me, horizon) = (&game.seats[seat], horizon(game, seat, prices));
        let to_come = |each: &Seat| (each.trains as f32).at_most(3.5 * horizon);
        let outlook = |each: &Seat| each.trail.length as f32 + 0.7 * to_come(each);
        let best = game.rivals(seat).map(|rival| outlook(&game.seats[rival])).fold(0.0, f32::at_least);
        // The race for the longest path matters while it is close.
        let doubt = 3.0 + 0.16 * to_come(me);
        let ahead = logistic((outlook(me) - best) / (doubt + 2.0));
        let slope = 2.0 * game.board.rules.race() as f32 * ahead * (1.0 - ahead) / doubt;
        Planner {
            game,
            seat,
            me,
            prices,
            wanted,
            damage,
            tickets: me.tickets,
            horizon,
            trail_value: prices.trail * slope,
            own_parts: game.board.parts(me.own),
            lendable: if game.board.rules.stations > 0 { game.built() & !me.own & !me.open } else { 0 },
        }
    }

    /// What each link costs a way: its trains and turn, less its points, and more for cards not held.
    pub fn costs(&self) -> Costs {
        let (board, prices, hand) = (self.game.board, self.prices, &self.me.hand);
        let mut costs = [FAR; MOST_LINKS];
        let most = self.most(hand);
        for index in members(self.me.open) {
            let link = &board.links[index];
            if link.trains <= self.me.trains {
                let missing = (link.length - self.held_for(index, hand, most)).max(0) as f32;
                let toll = flag(link.tunnel) + link.locomotives as f32;
                let cost = prices.claim + prices.train * link.trains as f32 + prices.missing_card * missing;
                costs[index] = (cost + 1.5 * toll - link.points as f32).at_least(0.5 * link.length as f32);
            }
        }
        members(self.me.own).for_each(|link| costs[link] = 0.0);
        for link in members(self.lendable) {
            if board.links[link].ends & self.me.stations != 0 {
                costs[link] = 1.0;
            } else if self.game.stations_left(self.seat) > 0 {
                costs[link] = 8.0 + prices.station;
            }
        }
        costs
    }

    fn most(&self, cards: &Cards) -> i32 {
        cards[..COLORS].iter().fold(0, |most, &count| most.max(count))
    }

    #[inline]
    fn held_for(&self, index: usize, cards: &Cards, most: i32) -> i32 {
        let link = &self.game.board.links[index];
        let held = |color: usize| if color == GRAY { most } else { cards[color].max(0) };
        if link.halves == 1 {
            return held(link.colors[0]);
        }
        self.game.free_halves(index).map(|half| held(link.colors[half])).max().unwrap_or(0)
    }

    /// Sets cards aside for a link, and says which colour.
    fn allot(&self, budget: &mut Budget, index: usize) -> usize {
        let link = &self.game.board.links[index];
        let size = link.length - link.locomotives;
        let appeal = |color: &usize| if *color == GRAY { 99 } else { budget.spare[*color] };
        let printed = self.game.free_halves(index).map(|half| link.colors[half]).max_by_key(appeal);
        budget.spare[LOCOMOTIVE] -= link.locomotives;
        budget.wild_length += if link.wild { size } else { 0 };
        budget.trains += link.trains;
        budget.claims += 1.0 + self.prices.turns_per_tunnel * flag(link.tunnel);
        self.set_aside(budget, printed.unwrap_or(GRAY), size)
    }

    fn set_aside(&self, budget: &mut Budget, printed: usize, size: i32) -> usize {
        let fit = |color: &usize| match budget.spare[*color] - size {
            left if left >= 0 => 100 - left,
            left => left,
        };
        let color =
            if printed == GRAY { members(self.game.board.colors).max_by_key(fit).unwrap() } else { printed };
        let missing = (size - budget.spare[color].max(0)).max(0) as f32;
        budget.lopsided[color] += missing * if printed == GRAY { self.prices.gray_lopsidedness } else { 1.0 };
        budget.spare[color] -= size;
        color
    }

    fn allot_all(&self, budget: &mut Budget, links: Links, colors: &mut [u8; MOST_LINKS]) {
        let mut gray = 0;
        for link in members(links) {
            if self.game.board.links[link].colors[0] == GRAY {
                gray |= bit(link);
            } else {
                colors[link] = self.allot(budget, link) as u8;
            }
        }
        members(gray).for_each(|link| colors[link] = self.allot(budget, link) as u8);
    }

    fn time(&self, budget: &mut Budget) {
        let prices = self.prices;
        let short: i32 = budget.spare[..COLORS].iter().map(|spare| (-spare).max(0)).sum();
        let wild = budget.spare[LOCOMOTIVE].clamp(0, budget.wild_length).min(short);
        let ferries = (-budget.spare[LOCOMOTIVE]).max(0);
        let lopsided = budget.lopsided.iter().map(|each| each * each).sum::<f32>().sqrt();
        budget.lacking = short - wild + ferries;
        let share = (short - wild) as f32 / short.max(1) as f32;
        let drawing =
            share * (prices.turns_per_card * short as f32 + prices.turns_per_lopsided_card * lopsided);
        budget.turns = budget.claims + drawing + prices.turns_per_locomotive * ferries as f32;
    }

    /// Works out the budgets and the value of a plan, for the hand as it is now.
    pub fn weigh(&self, plan: &mut Plan) {
        let (prices, board) = (self.prices, self.game.board);
        let mut budget = Budget { spare: self.me.hand, ..Budget::default() };
        self.allot_all(&mut budget, plan.core, &mut plan.colors);
        let stations = plan.new_stations.count_ones();
        for station in 1..=stations {
            self.set_aside(&mut budget, GRAY, (self.me.stations.count_ones() + station) as i32);
            budget.claims += 1.0;
        }
        self.time(&mut budget);
        plan.core_budget = budget;
        self.allot_all(&mut budget, plan.extra, &mut plan.colors);
        self.time(&mut budget);
        plan.budget = budget;
        let unplanned = (self.me.trains - budget.trains - board.rules.last_round_trains).max(0) as f32;
        let spare = budget.spare.iter().map(|&spare| spare.max(0)).sum::<i32>() as f32;
        let filling = 0.33 * unplanned + 0.55 * (unplanned - prices.spare_card_use * spare).at_least(0.0);
        let filled = ((self.horizon - budget.turns) / (filling + 0.01)).clamp(0.0, 1.0);
        plan.turns = budget.turns + filling;
        let doubt = 0.15 + prices.horizon_doubt * (self.horizon - 1.0).at_least(0.0).sqrt();
        let late = logistic((plan.core_budget.turns - self.horizon - 0.3) / doubt);
        let mut value = (plan.route_points + plan.ticket_points + plan.sights) as f32
            + self.trail_value * plan.trail as f32;
        value += prices.most_tickets * (board.rules.most_tickets * plan.completed) as f32;
        value += prices.mandala * plan.mandala as f32 + prices.unplanned_train * filled * unplanned;
        value -= prices.turn * (budget.turns + filled * filling) + prices.late * late * plan.stake as f32;
        value -= prices.overrun * (budget.turns - self.horizon).at_least(0.0);
        value -= (board.rules.station_points as f32 + prices.station) * stations as f32;
        for index in members(plan.core) {
            let link = &board.links[index];
            let risk = prices.link_risk + prices.short_link_risk / link.length as f32;
            let spare_half = self.game.doubles_open() && self.game.free_halves(index).count() > 1;
            value -= (risk + prices.contested * self.wanted[index]) * if spare_half { 0.4 } else { 1.0 };
        }
        plan.value =
            value + prices.cut * members(plan.core | plan.extra).map(|l| self.damage[l]).sum::<f32>();
    }

    /// The plan of these links, unless it needs more trains or stations than there are.
    fn assess(&self, core: Links, extra: Links, borrowed: Links) -> Option<Plan> {
        let (board, me) = (self.game.board, self.me);
        let mut plan = Plan { core, extra, borrowed, ..Plan::none() };
        let mut idle = me.stations;
        for link in members(borrowed) {
            let ends = board.links[link].ends;
            match members(ends & idle).next() {
                Some(city) => idle ^= 1 << city,
                None => {
                    let sites =
                        ends & !self.game.all_stations() & !self.game.all_depots() & !plan.new_stations;
                    plan.new_stations |= 1 << members(sites).next()?;
                }
            }
        }
        let planned = core | extra;
        let both_halves = members(planned).any(|link| board.links[link].twin & planned != 0);
        let too_many = plan.new_stations.count_ones() as i32 > self.game.stations_left(self.seat);
        if both_halves || too_many || board.trains(planned) > me.trains {
            return None;
        }
        let (mut parts, mut now) = (self.own_parts, self.own_parts);
        members(core | borrowed).for_each(|link| parts.join(board.links[link].ends));
        members(borrowed)
            .map(|link| board.links[link].ends)
            .filter(|e| e & me.stations != 0)
            .for_each(|e| now.join(e));
        for ticket in members(self.tickets).map(|ticket| &board.tickets[ticket]) {
            let worth = parts.worth(ticket);
            plan.ticket_points += worth;
            plan.completed += (worth > 0) as i32;
            plan.stake += worth - now.worth(ticket);
        }
        plan.route_points = members(planned).map(|link| board.links[link].points).sum();
        plan.mandala = board.mandala(me.own | planned, self.tickets);
        if board.rules.race() > 0 || board.has_sights {
            parts = self.own_parts;
            members(planned).for_each(|link| parts.join(board.links[link].ends));
            plan.sights = board.sights(&parts);
            if board.rules.race() > 0 {
                plan.trail = board.long_trail(me.own | planned, &parts).length;
            }
        }
        self.weigh(&mut plan);
        Some(plan)
    }

    /// Links that join the tickets, in a random order and at shaken prices, leaning towards `liked`.
    fn join_tickets(&self, costs: &Costs, liked: Links, pressed: bool, chance: &mut Chance) -> Links {
        let (board, me) = (self.game.board, self.me);
        let mut costs = *costs;
        let (shake, thrift) = (chance.unit() * 0.9, (chance.unit() * 3.0 - 1.5).at_least(0.0));
        let haste = if pressed { 8.0 * chance.unit() } else { 0.0 };
        let lots = chance.fork();
        for link in members(me.open) {
            costs[link] *= 1.0 + shake * (lots.about(link).unit() - 0.5);
            costs[link] += haste + thrift * board.links[link].trains as f32;
        }
        members(liked).for_each(|link| costs[link] *= if costs[link] < FAR { 0.4 } else { 1.0 });
        if let Some(link) = chance.member(liked) {
            costs[link] = FAR;
        }
        let branch = 2.0
            * self.prices.branch
            * self.trail_value
            * chance.unit()
            * flag(!board.rules.races_for_cities());
        let (mut network, mut parts, mut trains) = (0, self.own_parts, me.trains);
        let unfinished =
            members(self.tickets).filter(|&t| parts.worth(&board.tickets[t]) < board.tickets[t].targets[0].1);
        let mut left = unfinished.fold(0, |set, ticket| set | bit(ticket));
        if chance.unit() < if pressed { 0.5 } else { 0.12 } {
            left ^= chance.member(left).map_or(0, bit);
        }
        let mut looping =
            if board.rules.mandala.is_empty() { 0 } else { self.tickets & chance.bits() as u128 };
        while let Some(index) = chance.member(if left != 0 { left } else { looping }) {
            let ticket = &board.tickets[index];
            let (target, points) = ticket.targets[chance.below(ticket.targets.len())];
            let mut shaped = costs;
            if left != 0 {
                left ^= bit(index);
                if parts.worth(ticket) >= points {
                    continue;
                }
                let (cities, odd) = board.touched(me.own | network);
                for city in members(cities & !odd) {
                    members(board.links_at[city] & me.open & !network)
                        .for_each(|link| shaped[link] += branch);
                }
            } else {
                looping ^= bit(index);
                let first = board.way(&costs, ticket.origin, target).filter(|_| parts.worth(ticket) > 0);
                let Some((_, first)) = first else { continue };
                members(first).for_each(|link| shaped[link] = FAR);
            }
            let Some((_, way)) = board.way(&shaped, ticket.origin, target) else { continue };
            let new = way & !me.own & !network;
            let length = board.trains(new & me.open);
            if length <= trains {
                trains -= length;
                network |= new;
                for link in members(new) {
                    costs[link] = 0.0;
                    parts.join(board.links[link].ends);
                }
            }
        }
        network
    }

    /// Links that, with `planned`, join the cities of a district picked by lot, if there are trains enough.
    fn join_district(&self, costs: &Costs, planned: Links, chance: &mut Chance) -> Links {
        let (board, mut costs, mut links) = (self.game.board, *costs, 0);
        let district = board.rules.districts[chance.below(board.rules.districts.len())].0;
        members(self.lendable).for_each(|link| costs[link] = FAR);
        members(planned).for_each(|link| costs[link] = 0.0);
        let mut joined = district & district.wrapping_neg();
        while district & !joined != 0 {
            let Some((_, way)) = board.way(&costs, joined, district & !joined) else { return 0 };
            joined |= board.touched(way).0;
            links |= way & self.me.open & !planned;
        }
        if board.trains(planned | links) <= self.me.trains { links } else { 0 }
    }

    /// Adds routes to `extra` while trains and time last, mostly at the ends of the longest path.
    fn fill(&self, core: Links, mut extra: Links, chance: &mut Chance) -> Links {
        let (board, me, prices) = (self.game.board, self.me, self.prices);
        let mut budget = Budget { spare: me.hand, ..Budget::default() };
        self.allot_all(&mut budget, core | extra, &mut [0; MOST_LINKS]);
        let mut parts = self.own_parts;
        members(core | extra).for_each(|link| parts.join(board.links[link].ends));
        let mut trail = board.long_trail(me.own | core | extra, &parts);
        let (for_cities, mut network) = (board.rules.races_for_cities(), parts.largest());
        let mut cities = parts.all().iter().fold(0, |all, part| all | part);
        let per_card = prices.turn * (prices.turns_per_card + 0.4 * prices.turns_per_lopsided_card);
        let per_train = (0.85 * prices.turn - prices.unplanned_train) * (0.3 + 1.4 * chance.unit());
        let (trail_value, slack) = (self.trail_value * (0.5 + 2.0 * chance.unit()), 2.5 * chance.unit());
        loop {
            self.time(&mut budget);
            let (trains, most) = (me.trains - budget.trains, self.most(&budget.spare));
            let time = self.horizon + slack - budget.turns;
            if trains <= 0 || time < 1.0 {
                return extra;
            }
            let (free, lots) = (me.open & !core & !extra, chance.fork());
            let gain = |index: usize, trains: i32| {
                let link = &board.links[index];
                let missing = (link.length - self.held_for(index, &budget.spare, most)).max(0) as f32;
                let wild = if link.wild { budget.spare[LOCOMOTIVE].max(0) as f32 } else { 0.0 };
                if link.trains > trains || 1.0 + 0.7 * (missing - wild) > time {
                    return -FAR;
                }
                let turns = 1.0 + prices.turns_per_tunnel * flag(link.tunnel) + 0.5 * link.locomotives as f32;
                let points = (link.points + board.attractions(link.ends & !cities)) as f32
                    + per_train * link.trains as f32
                    + prices.cut * self.damage[index];
                points - prices.turn * turns - per_card * missing
            };
            let mut best = (-2.0, None, None);
            let doors =
                members(if for_cities { network } else { 0 }).fold(0, |all, city| all ^ board.links_at[city]);
            for index in members(free & doors) {
                let appeal =
                    gain(index, trains) + trail_value * CITY_LENGTH as f32 + 3.0 * lots.about(index).unit();
                if appeal > best.0 {
                    best = (appeal, Some(index), None);
                }
            }
            for end in if trail.length > 0 && !for_cities { 0..2 } else { 0..0 } {
                for index in members(free & board.links_at[trail.ends[end]]) {
                    let link = &board.links[index];
                    let beyond = board.links_at[link.a + link.b - trail.ends[end]] & free & !bit(index);
                    let along =
                        |l: usize, trains| gain(l, trains) + trail_value * board.links[l].length as f32;
                    let next =
                        members(beyond).map(|l| along(l, trains - link.trains)).fold(0.0, f32::at_least);
                    let appeal = along(index, trains) + 0.5 * next + 3.0 * lots.about(index).unit();
                    if appeal > best.0 {
                        best = (appeal, Some(index), Some(end));
                    }
                }
            }
            for index in members(free).filter(|&link| board.links[link].trains <= trains).take(16) {
                let appeal = gain(index, trains) + 3.0 * lots.about(index).unit();
                if appeal > best.0 {
                    best = (appeal, Some(index), None);
                }
            }
            let Some(index) = best.1 else { return extra };
            let link = &board.links[index];
            extra |= bit(index);
            cities |= link.ends;
            if network == 0 || network & link.ends != 0 {
                network |= link.ends;
            }
            self.allot(&mut budget, index);
            if let Some(end) = best.2 {
                trail.ends[end] = link.a + link.b - trail.ends[end];
            } else if trail.length == 0 {
                trail = Trail { length: link.length, ends: [link.a, link.b] };
            }
        }
    }

    /// What is left of an earlier plan, if it still holds.
    pub fn carry_over(&self, old: &Plan) -> Option<Plan> {
        let (open, core) = (self.me.open, old.core & !self.me.own);
        if core & !open != 0 {
            return None;
        }
        self.assess(core, old.extra & open, old.borrowed).or_else(|| self.assess(core, 0, old.borrowed))
    }

    /// The best of `plan` and `tries` variations. With no plan to start from, the first ones are new.
    pub fn improve(&self, plan: Option<Plan>, tries: usize, chance: &mut Chance) -> Plan {
        let fresh = if plan.is_none() { tries.div_ceil(2) } else { 0 };
        let mut best = plan.or_else(|| self.assess(0, 0, 0)).unwrap();
        let mut costs = None;
        let open_tickets = members(self.tickets).map(|t| &self.game.board.tickets[t]);
        let settled = open_tickets.into_iter().all(|t| self.own_parts.worth(t) == t.targets[0].1)
            && self.game.board.rules.mandala.is_empty();
        for attempt in 0..tries {
            let (mut core, mut borrowed, mut extra) = (best.core, best.borrowed, 0);
            let (chance, filling) = (&mut chance.fork(), &mut chance.fork());
            let kind = chance.unit();
            if settled {
                (core, borrowed) = (0, 0);
            }
            if settled || attempt >= fresh && kind < 0.45 {
                extra = best.extra & ((chance.bits() as u128) << 64 | chance.bits() as u128);
            } else {
                let liked = if attempt >= fresh && kind < 0.8 { best.core | best.extra } else { 0 };
                let pressed = best.core_budget.turns + 2.0 > self.horizon || self.horizon < 6.0;
                let network =
                    self.join_tickets(costs.get_or_insert_with(|| self.costs()), liked, pressed, chance);
                (core, borrowed) = (network & self.me.open, network & !self.me.open);
            }
            if !self.game.board.rules.districts.is_empty() && chance.unit() < 0.6 {
                extra |= self.join_district(costs.get_or_insert_with(|| self.costs()), core | extra, chance);
            }
            let extra = self.fill(core, extra, filling);
            if (core, extra, borrowed) != (best.core, best.extra, best.borrowed) {
                best =
                    self.assess(core, extra, borrowed).filter(|new| new.value > best.value).unwrap_or(best);
            }
        }
        best
    }

    /// By link of the core: the points that going round it would cost.
    pub fn stakes(&self, plan: &Plan) -> Costs {
        let (board, mut stakes) = (self.game.board, [0.0; MOST_LINKS]);
        if plan.core == 0 {
            return stakes;
        }
        let plain = self.costs();
        let mut costs = plain;
        members(plan.core | plan.borrowed).for_each(|link| costs[link] = 0.0);
        let spare_trains = self.me.trains - plan.core_budget.trains;
        for index in members(plan.core) {
            let link = &board.links[index];
            costs[index] = FAR;
            let round = board.way(&costs, 1 << link.a, 1 << link.b);
            let round = round
                .filter(|way| board.trains(way.1 & self.me.open & !plan.core) <= spare_trains + link.trains);
            stakes[index] =
                round.map_or(FAR, |way| way.0 - plain[index]).clamp(0.0, plan.stake.clamp(0, 40) as f32);
            costs[index] = 0.0;
        }
        stakes
    }
}
