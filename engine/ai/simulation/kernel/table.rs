//! A game together with what each seat has in mind, kept up to date as cheaply as possible.

use crate::basics::*;
use crate::board::*;
use crate::game::*;
use crate::network::*;
use crate::plan::*;
use crate::reading::*;

/// The variations tried when a plan has fallen through, for each one tried on an ordinary turn.
const AFTER_A_CUT: usize = 5;
pub const POINTS_PER_UNIT: f32 = 30.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Best,
    /// Ignores its tickets, draws blind until it has a card for every train, then buys the longest routes.
    Rush,
    Cutter,
    /// Draws tickets whenever there is room for them.
    Collector,
    /// Builds whatever it has planned as soon as it can.
    Eager,
    /// Never blocks, and builds late.
    Patient,
}

pub const STYLES: [Style; 6] =
    [Style::Best, Style::Rush, Style::Cutter, Style::Collector, Style::Eager, Style::Patient];

#[derive(Clone)]
pub struct Mind<'a> {
    pub learned: &'a Learned,
    pub style: Style,
    pub prices: Prices,
    pub plan: Plan,
    pub horizon: f32,
    pub stakes: Costs,
    /// By link: what the rivals want, and would lose.
    pub wanted: Costs,
    pub damage: Costs,
    pub contested: Links,
    /// The trains from the planned network to each city.
    pub detours: [f32; MOST_CITIES],
    pub chance: Chance,
    /// What the plan and the stakes were made for.
    planned_for: Option<(Tickets, Links, Cities)>,
    staked_for: Option<(Links, Links)>,
}

#[derive(Clone)]
pub struct Table<'a> {
    pub game: Game<'a>,
    pub minds: Vec<Mind<'a>>,
    pub readings: Vec<Reading>,
    /// The variations of its plan that a seat tries on a turn.
    pub effort: usize,
}

impl<'a> Table<'a> {
    pub fn new(game: Game<'a>, learned: &'a Learned, chance: &mut Chance) -> Self {
        let prices = learned.prices_for(&game);
        let minds = (0..game.size).map(|_| Mind {
            learned,
            style: Style::Best,
            prices,
            plan: Plan::none(),
            horizon: 0.0,
            stakes: [0.0; MOST_LINKS],
            wanted: [0.0; MOST_LINKS],
            damage: [0.0; MOST_LINKS],
            contested: 0,
            detours: [FAR; MOST_CITIES],
            chance: chance.fork(),
            planned_for: None,
            staked_for: None,
        });
        Table { minds: minds.collect(), readings: vec![Reading::blank(); game.size], game, effort: 1 }
    }

    pub fn planner(&self, seat: usize) -> Planner<'_> {
        let mind = &self.minds[seat];
        let mut planner = Planner::new(&self.game, seat, &mind.prices, &mind.wanted, &mind.damage);
        if mind.style == Style::Rush {
            planner.tickets = 0;
        }
        planner
    }

    pub fn read_track(&mut self) {
        let mut changed = false;
        for seat in 0..self.game.size {
            if self.readings[seat].outdated(&self.game.seats[seat]) {
                self.readings[seat] = Reading::of(&self.game, seat);
                changed = true;
            }
        }
        for (seat, mind) in self.minds.iter_mut().enumerate().filter(|_| changed) {
            (mind.wanted, mind.damage) = ([0.0; MOST_LINKS], [0.0; MOST_LINKS]);
            mind.contested = 0;
            let share = 1.0 / (self.game.size - 1) as f32;
            for reading in self.game.rivals(seat).map(|rival| &self.readings[rival]) {
                mind.contested |= reading.links;
                for link in members(reading.links) {
                    mind.wanted[link] = mind.wanted[link].at_least(reading.wanted[link]);
                    mind.damage[link] += share * reading.damage[link];
                }
            }
            for link in members(self.game.seats[seat].open).filter(|_| self.game.doubles_open()) {
                if self.game.free_halves(link).count() > 1 {
                    mind.damage[link] = 0.0;
                }
            }
        }
    }

    /// Brings a seat's plan up to date, and tries `tries` variations on it.
    pub fn think(&mut self, seat: usize, tries: usize) {
        self.read_track();
        let (game, mind, planner) = (&self.game, &self.minds[seat], self.planner(seat));
        let (me, mut chance) = (&game.seats[seat], mind.chance.about(game.turns_played as usize));
        let facts = Some((me.tickets, game.built(), game.all_stations()));
        let standing = if mind.planned_for == facts {
            let mut plan = mind.plan;
            planner.weigh(&mut plan);
            Some(plan)
        } else {
            mind.planned_for.and_then(|_| planner.carry_over(&mind.plan))
        };
        let upset = standing.is_none() || mind.planned_for.is_some_and(|old| old.0 != me.tickets);
        let plan =
            planner.improve(standing, if upset { AFTER_A_CUT * tries.max(1) } else { tries }, &mut chance);
        let staked_for = Some((plan.core, game.built()));
        let measured = (mind.staked_for != staked_for).then(|| {
            let mut lengths = [FAR; MOST_LINKS];
            members(me.open).for_each(|link| lengths[link] = game.board.links[link].trains as f32);
            let network = me.cities | game.board.touched(plan.core).0;
            (planner.stakes(&plan), game.board.search(&lengths, network, 0).distance)
        });
        let horizon = planner.horizon;
        let mind = &mut self.minds[seat];
        (mind.plan, mind.horizon) = (plan, horizon);
        (mind.planned_for, mind.staked_for) = (facts, staked_for);
        if let Some(measured) = measured {
            (mind.stakes, mind.detours) = measured;
        }
    }

    /// Gives a seat a plan that was made for the game as it stands.
    pub fn adopt(&mut self, seat: usize, plan: Plan) {
        let (game, mind) = (&self.game, &mut self.minds[seat]);
        (mind.plan, mind.planned_for) =
            (plan, Some((game.seats[seat].tickets, game.built(), game.all_stations())));
    }

    /// Readies the seat to move for its decision.
    pub fn prepare(&mut self) {
        let in_mid_turn = self.game.second_card || self.game.seats[self.game.turn].offer != 0;
        self.think(self.game.turn, if in_mid_turn { 0 } else { self.effort });
    }

    /// The points that a seat would end on if its plan came off.
    fn projected(&self, seat: usize) -> f32 {
        let (game, me, plan) = (&self.game, &self.game.seats[seat], &self.minds[seat].plan);
        let stations = game.stations_left(seat) - plan.new_stations.count_ones() as i32;
        let ignored = members(me.tickets).filter(|_| self.minds[seat].style == Style::Rush);
        let forfeit: i32 = ignored.map(|ticket| game.board.tickets[ticket].penalty).sum();
        let planned = plan.route_points + plan.ticket_points + plan.mandala + plan.sights - forfeit;
        let unplanned = (me.trains - plan.budget.trains) as f32;
        (me.score + planned + game.board.rules.station_points * stations) as f32 + 1.5 * unplanned
    }

    /// The most that a seat could cost a rival with one claim that it holds the cards for.
    fn threat(&self, seat: usize, rival: usize) -> f32 {
        let (game, me, mind) = (&self.game, &self.game.seats[seat], &self.minds[rival]);
        let most = me.hand[..COLORS].iter().fold(0, |most, &count| most.max(count));
        let payable = |&index: &usize| {
            let link = &game.board.links[index];
            let held = link.colors.map(|color| if color == GRAY { most } else { me.hand[color] });
            let wild = if link.wild { me.hand[LOCOMOTIVE] } else { 0 };
            link.trains <= me.trains && held[0].max(held[1]) + wild >= link.length
        };
        members(mind.plan.core & me.open)
            .filter(payable)
            .map(|link| mind.stakes[link])
            .fold(0.0, f32::at_least)
    }

    /// What the judge of positions is shown, hidden cards and tickets included: a seat, and its best rival.
    pub fn standing(&self, seat: usize) -> [Inputs; 2] {
        let (game, rules) = (&self.game, &self.game.board.rules);
        let strength = |seat: usize| self.projected(seat) - 3.0 * self.minds[seat].plan.turns;
        let rival = game.rivals(seat).max_by(|&a, &b| strength(a).total_cmp(&strength(b))).unwrap();
        let soonest = self.minds.iter().map(|mind| mind.plan.turns).fold(FAR, f32::at_most);
        let end = if game.turns_left.is_some() { 1.0 } else { soonest + 1.0 };
        let describe = |seat: usize, shared: [f32; 18]| {
            let (me, mind) = (&game.seats[seat], &self.minds[seat]);
            let plan = &mind.plan;
            let stakes =
                || members(plan.core).map(|link| (mind.stakes[link], self.readings[seat].wanted[link]));
            let late = logistic((plan.core_budget.turns - end) / (0.4 + 0.1 * end));
            let mut all = inputs([
                plan.turns / 20.0,
                (plan.budget.turns - end).clamp(-8.0, 8.0) / 4.0,
                (plan.core_budget.turns - end).clamp(-8.0, 8.0) / 4.0,
                plan.route_points as f32 / 50.0,
                plan.stake as f32 / 40.0,
                late * plan.stake as f32 / 20.0,
                plan.core.count_ones() as f32 / 6.0,
                plan.extra.count_ones() as f32 / 4.0,
                plan.budget.lacking as f32 / 15.0,
                plan.core_budget.lacking as f32 / 15.0,
                me.trains as f32 / 30.0,
                (me.trains - plan.budget.trains) as f32 / 10.0,
                me.cards as f32 / 25.0,
                me.hand[LOCOMOTIVE] as f32 / 5.0,
                stakes().map(|each| each.0).sum::<f32>() / 40.0,
                stakes().map(|each| each.0).fold(0.0, f32::at_least) / 20.0,
                stakes().map(|each| each.0 * each.1).sum::<f32>() / 15.0,
                members(plan.core).map(|link| mind.wanted[link] * mind.stakes[link]).sum::<f32>() / 10.0,
                (me.ticket_count - plan.completed) as f32 / 2.0,
                game.stations_left(seat) as f32 / 3.0,
                flag(mind.style == Style::Rush),
                flag(me.offer != 0),
                (me.cities | game.board.touched(plan.core).0).count_ones() as f32 / 15.0,
                plan.mandala as f32 / 15.0,
            ]);
            all[24..42].copy_from_slice(&shared);
            all[42..].copy_from_slice(&[
                me.warehouse_size as f32 / 10.0,
                me.warehouse_size as f32 / 10.0 * game.access(seat, seat, plan.core | plan.extra),
                me.depots_left as f32 / 4.0,
                (me.trains - me.cards).clamp(-6, 12) as f32 / 6.0,
                flag(plan.core_budget.lacking == 0),
                members(plan.core | plan.extra).map(|link| mind.damage[link]).fold(0.0, f32::at_least) / 15.0,
            ]);
            all
        };
        let (mine, theirs) = (&self.minds[seat].plan, &self.minds[rival].plan);
        let squashed = |lead: i32, scale: f32| lead as f32 / (scale + lead.abs() as f32);
        let trails_now = game.seats[seat].trail.length - game.seats[rival].trail.length;
        let longest = game.rivals(seat).map(|other| self.minds[other].plan.trail).max().unwrap();
        let others = game.rivals(seat).map(strength).sum::<f32>() / (game.size - 1) as f32;
        let race = [
            (self.projected(seat) - self.projected(rival)) / POINTS_PER_UNIT,
            (theirs.turns - mine.turns).clamp(-12.0, 12.0) / 5.0,
            squashed(mine.trail - longest, 4.0) * rules.race() as f32 / 10.0,
            squashed(trails_now, 4.0) * rules.race() as f32 / 10.0,
            squashed(mine.completed - theirs.completed, 1.0) * rules.most_tickets as f32 / 10.0,
            (strength(rival) - others) / POINTS_PER_UNIT,
            end / 20.0,
            2.0 / (1.0 + end),
            flag(game.turns_left.is_some()),
            flag(game.turns_left.is_some_and(|left| left as usize <= (rival + game.size - seat) % game.size)),
            (mine.core & (theirs.core | theirs.extra)).count_ones() as f32 / 3.0,
            1.0,
            game.depot_swing(seat, 0) as f32 / 10.0,
            game.depot_lead(seat) as f32 / 2.0,
            self.threat(seat, rival) / 20.0,
            self.threat(rival, seat) / 20.0,
            squashed((self.projected(seat) - self.projected(rival)) as i32, 6.0),
            squashed(mine.trail - longest, 0.5) * rules.race() as f32 / 10.0,
        ];
        let table = [
            flag(game.second_card),
            flag(game.opening),
            flag(game.size > 2),
            (game.size - 2) as f32 / 2.0,
            flag(game.doubles_open()),
            3.0 * game.board.tunnel_share,
            1.0 - game.board.wild_share,
            4.0 * game.board.long_share,
            game.pile().min(30) as f32 / 30.0,
            game.row.iter().filter(|&&card| card < COLORS && mine.budget.spare[card] < 0).count() as f32
                / 3.0,
            (theirs.core & (mine.core | mine.extra)).count_ones() as f32 / 3.0,
            flag(self.minds[rival].style != Style::Best),
            game.board.shortness(),
            flag(game.has_depots()),
            flag(rules.races_for_cities()),
            flag(!rules.mandala.is_empty()),
            flag(!rules.locomotive_is_two_cards),
            flag(rules.stations > 0),
        ];
        [describe(seat, race), describe(rival, table)]
    }

    /// The expected margin and the chance to win, from the standing of the seat to move.
    pub fn judge(&self, standing: &[Inputs; 2]) -> (f32, f32) {
        let [margin, winning] = [MARGIN, WINNING].map(|index| {
            let network = &self.minds[self.game.turn].learned.networks[index];
            network.answer(&network.add(network.start(&standing[0]), 1, &standing[1]))
        });
        (POINTS_PER_UNIT * margin, logistic(winning))
    }
}
