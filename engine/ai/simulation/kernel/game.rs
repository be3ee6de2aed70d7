//! The rules, on a position that is cheap to copy. A tunnel is settled within its claim.

use crate::basics::*;
use crate::board::*;
use crate::depots::Warehouses;

pub const GAP: usize = KINDS;
const ROW_RESET: usize = 3;
const TUNNEL_REVEAL: usize = 3;
const MOST_TURNS: i32 = 400;
/// The stream of the deck that refills the row and is turned up for tunnels.
pub const TABLE: usize = MOST_SEATS;

#[derive(Clone, Copy)]
pub enum Move {
    Pass,
    Blind { warehouse: usize },
    Take { slot: usize, warehouse: usize },
    Claim { link: usize, half: usize, paid: Cards, settled: bool, collect: Warehouses },
    Depot(usize),
    Station { city: usize, paid: Cards },
    DrawTickets,
    Keep(Tickets),
}

#[derive(Clone, Copy, Default)]
pub struct Seat {
    pub hand: Cards,
    /// The part of the hand that everyone has seen.
    pub shown: Cards,
    pub cards: i32,
    pub trains: i32,
    pub score: i32,
    pub own: Links,
    pub open: Links,
    pub cities: Cities,
    pub trail: Trail,
    pub stations: Cities,
    pub tickets: Tickets,
    pub offer: Tickets,
    pub ticket_count: i32,
    pub drawn_blind: i32,
    pub drawn_face_up: i32,
    pub depots: Cities,
    pub depots_left: i32,
    pub warehouse: Cards,
    pub warehouse_size: i32,
}

/// Each seat draws from its own place in the deck, so that two lines of play deal it the same cards.
#[derive(Clone)]
pub struct Deck {
    cards: [u8; 256],
    size: usize,
    pub left: usize,
    next: [usize; MOST_SEATS + 1],
}

impl Deck {
    pub fn shuffled(cards: &Cards, chance: &mut Chance) -> Deck {
        let (mut order, mut size) = ([GAP as u8; 256], 0);
        for (kind, &count) in cards.iter().enumerate() {
            order[size..size + count as usize].fill(kind as u8);
            size += count as usize;
        }
        chance.shuffle(&mut order[..size]);
        Deck { cards: order, size, left: size, next: [0, 4, 2, 6, 1, 7].map(|tenth| tenth * size / 10) }
    }

    pub fn draw(&mut self, stream: usize) -> Option<usize> {
        self.left = self.left.checked_sub(1)?;
        while self.cards[self.next[stream]] == GAP as u8 {
            self.next[stream] = (self.next[stream] + 1) % self.size;
        }
        Some(std::mem::replace(&mut self.cards[self.next[stream]], GAP as u8) as usize)
    }
}

#[derive(Clone)]
pub struct Game<'a> {
    pub board: &'a Board,
    pub size: usize,
    pub seats: [Seat; MOST_SEATS],
    /// By half.
    pub taken: [Links; 2],
    pub row: [usize; 5],
    pub deck: Deck,
    pub discards: Cards,
    pub ticket_deck: Tickets,
    pub tickets_under: Tickets,
    pub turn: usize,
    pub opening: bool,
    pub second_card: bool,
    pub turns_played: i32,
    pub turns_left: Option<i32>,
    pub passes: usize,
    pub shuffles: Chance,
    pub ticket_luck: Chance,
}

#[derive(Clone, Copy, Default)]
pub struct Ending {
    /// The lead over the best of the others.
    pub margin: f32,
    pub win: f32,
    pub failed_tickets: i32,
}

impl<'a> Game<'a> {
    pub fn empty(board: &'a Board, size: usize, chance: &mut Chance) -> Self {
        let open = u128::MAX >> (MOST_LINKS - board.links.len());
        Game {
            board,
            size,
            seats: [Seat {
                trains: board.rules.trains,
                depots_left: board.rules.depots,
                open,
                ..Seat::default()
            }; MOST_SEATS],
            taken: [0; 2],
            row: [GAP; 5],
            deck: Deck::shuffled(&board.rules.cards, chance),
            discards: [0; KINDS],
            ticket_deck: board.regular_tickets,
            tickets_under: 0,
            turn: 0,
            opening: true,
            second_card: false,
            turns_played: 0,
            turns_left: None,
            passes: 0,
            shuffles: chance.fork(),
            ticket_luck: chance.fork(),
        }
    }

    pub fn dealt(board: &'a Board, size: usize, chance: &mut Chance) -> Self {
        let (mut game, mut long) = (Game::empty(board, size, chance), board.long_tickets);
        for seat in 0..size {
            for _ in 0..board.rules.opening_hand {
                let card = game.draw(seat).unwrap();
                game.gain(seat, card);
            }
            game.offer_tickets(seat, board.rules.deal);
            for _ in 0..board.rules.deal_long {
                let ticket = chance.member(long).map_or(0, bit);
                long ^= ticket;
                game.seats[seat].offer |= ticket;
            }
        }
        game.settle_row();
        game
    }

    pub fn finished(&self) -> bool {
        self.turns_left == Some(0) || self.passes >= self.size || self.turns_played >= MOST_TURNS
    }

    pub fn doubles_open(&self) -> bool {
        self.size >= self.board.rules.doubles_from
    }

    pub fn rivals(&self, seat: usize) -> impl Iterator<Item = usize> + use<> {
        (0..self.size).filter(move |&other| other != seat)
    }

    pub fn pile(&self) -> i32 {
        self.deck.left as i32 + self.discards.iter().sum::<i32>()
    }

    pub fn stations_left(&self, seat: usize) -> i32 {
        self.board.rules.stations - self.seats[seat].stations.count_ones() as i32
    }

    pub fn all_stations(&self) -> Cities {
        self.seats.iter().fold(0, |all, seat| all | seat.stations)
    }

    pub fn built(&self) -> Links {
        self.taken[0] | self.taken[1]
    }

    pub fn free_halves(&self, link: usize) -> impl Iterator<Item = usize> {
        (0..self.board.links[link].halves).filter(move |&half| !has(self.taken[half], link))
    }

    pub fn is_two_cards(&self, card: usize) -> bool {
        card == LOCOMOTIVE && self.board.rules.locomotive_is_two_cards
    }

    pub fn apply(&mut self, action: &Move) {
        let (seat, rules) = (self.turn, &self.board.rules);
        match *action {
            Move::Pass => self.passes += 1,
            Move::Depot(city) => return self.place_depot(city),
            Move::Blind { warehouse } => {
                self.store(warehouse);
                let card = self.draw(seat).unwrap_or(GAP);
                if card != GAP {
                    self.gain(seat, card);
                }
                self.seats[seat].drawn_blind += 1;
                if self.draws_again(card == LOCOMOTIVE && rules.blind_locomotive_ends_draw) {
                    return;
                }
            }
            Move::Take { slot, warehouse } => {
                self.store(warehouse);
                let card = std::mem::replace(&mut self.row[slot], GAP);
                self.gain(seat, card);
                self.seats[seat].shown[card] += 1;
                self.seats[seat].drawn_face_up += 1;
                self.settle_row();
                if self.draws_again(self.is_two_cards(card)) {
                    return;
                }
            }
            Move::Claim { link, half, paid, settled, collect } => {
                let due =
                    if self.board.links[link].tunnel && !settled { self.dig(link, paid) } else { Some(paid) };
                if let Some(due) = due {
                    self.spend(&due);
                    self.lay(seat, link, half);
                    self.collect(collect);
                }
                self.settle_row();
            }
            Move::Station { city, paid } => {
                self.spend(&paid);
                self.seats[seat].stations |= 1 << city;
                self.settle_row();
            }
            Move::DrawTickets => {
                self.offer_tickets(seat, rules.draw);
                if self.seats[seat].offer != 0 {
                    return;
                }
            }
            Move::Keep(kept) => {
                let me = &mut self.seats[seat];
                if if self.opening { rules.opening_tickets_return } else { rules.tickets_return } {
                    self.tickets_under |= me.offer ^ kept;
                }
                (me.tickets, me.offer) = (me.tickets | kept, 0);
                me.ticket_count += kept.count_ones() as i32;
                if self.opening {
                    let choosing = (0..self.size).find(|&other| self.seats[other].offer != 0);
                    let first = if self.has_depots() { self.size - 1 } else { 0 };
                    (self.opening, self.turn) = (choosing.is_some(), choosing.unwrap_or(first));
                    return;
                }
            }
        }
        if !matches!(action, Move::Pass) {
            self.passes = 0;
        }
        self.turns_left = match self.turns_left {
            Some(left) => Some(left - 1),
            None => (self.seats[seat].trains <= rules.last_round_trains).then_some(self.size as i32),
        };
        (self.turn, self.second_card) = ((seat + 1) % self.size, false);
        self.turns_played += 1;
        self.restock();
    }

    pub fn lay(&mut self, seat: usize, index: usize, half: usize) {
        let (board, link) = (self.board, &self.board.links[index]);
        self.taken[half] |= bit(index);
        let lost = match (self.doubles_open(), self.free_halves(index).next()) {
            (false, _) => bit(index) | link.twin,
            (true, None) => bit(index),
            (true, Some(_)) => 0,
        };
        self.seats.iter_mut().for_each(|each| each.open &= !lost);
        let me = &mut self.seats[seat];
        me.open &= !(bit(index) | link.twin);
        me.own |= bit(index);
        me.cities |= link.ends;
        me.trains -= link.trains;
        me.score += link.points;
        me.trail = board.long_trail(me.own, &board.parts(me.own));
    }

    /// The kinds of card that raise the price of a tunnel, and the colour that it is paid in.
    pub fn costly(&self, paid: &Cards) -> (usize, bool) {
        let color = (0..COLORS).find(|&color| paid[color] > 0).unwrap_or(LOCOMOTIVE);
        (color, color != LOCOMOTIVE && !self.board.rules.tunnels_ignore_locomotives)
    }

    /// What the tunnel comes to, if the hand covers it.
    fn dig(&mut self, link: usize, mut paid: Cards) -> Option<Cards> {
        let (color, locomotives_count) = self.costly(&paid);
        let mut surcharge = 0;
        for card in [(); TUNNEL_REVEAL].map(|_| self.draw(TABLE)).into_iter().flatten() {
            surcharge += (card == color || card == LOCOMOTIVE && locomotives_count) as i32;
            self.discards[card] += 1;
        }
        let (laid, me) = (paid, &mut self.seats[self.turn]);
        for kind in [color, if self.board.links[link].wild { LOCOMOTIVE } else { color }] {
            let more = surcharge.min(me.hand[kind] - paid[kind]);
            paid[kind] += more;
            surcharge -= more;
        }
        (0..KINDS).for_each(|kind| me.shown[kind] = me.shown[kind].max(laid[kind]));
        (surcharge == 0).then_some(paid)
    }

    fn draws_again(&mut self, last: bool) -> bool {
        let any = self.pile() > 0 || self.row.iter().any(|&card| card != GAP && !self.is_two_cards(card));
        self.second_card = !last && !self.second_card && any;
        self.second_card
    }

    pub fn gain(&mut self, seat: usize, card: usize) {
        self.seats[seat].hand[card] += 1;
        self.seats[seat].cards += 1;
    }

    fn spend(&mut self, paid: &Cards) {
        let me = &mut self.seats[self.turn];
        for kind in 0..KINDS {
            me.hand[kind] -= paid[kind];
            me.cards -= paid[kind];
            me.shown[kind] = (me.shown[kind] - paid[kind]).max(0);
            self.discards[kind] += paid[kind];
        }
    }

    pub fn draw(&mut self, stream: usize) -> Option<usize> {
        if self.deck.left == 0 {
            self.restock();
            self.deck = Deck::shuffled(&std::mem::take(&mut self.discards), &mut self.shuffles);
        }
        self.deck.draw(stream)
    }

    pub fn offer_tickets(&mut self, seat: usize, count: usize) {
        for _ in 0..count {
            if self.ticket_deck == 0 {
                self.ticket_deck = std::mem::take(&mut self.tickets_under);
            }
            let ticket = self.ticket_luck.member(self.ticket_deck).map_or(0, bit);
            self.ticket_deck ^= ticket;
            self.seats[seat].offer |= ticket;
        }
    }

    /// A row that keeps showing three locomotives is given up on after a few deals.
    fn settle_row(&mut self) {
        for deals_left in (0..4).rev() {
            for slot in 0..self.row.len() {
                if self.row[slot] == GAP {
                    self.row[slot] = self.draw(TABLE).unwrap_or(GAP);
                }
            }
            let locomotives = self.row.iter().filter(|&&card| card == LOCOMOTIVE).count();
            if locomotives < ROW_RESET || !self.board.rules.locomotives_reset_row || deals_left == 0 {
                return;
            }
            for card in std::mem::replace(&mut self.row, [GAP; 5]).into_iter().filter(|&card| card != GAP) {
                self.discards[card] += 1;
            }
        }
    }

    /// The points and the number of completed tickets, with each of `stations` borrowing its best.
    pub fn ticket_score(&self, seat: usize, parts: &Parts, stations: Cities) -> (i32, i32) {
        let me = &self.seats[seat];
        let Some(city) = members(stations).next() else {
            let worth = members(me.tickets).map(|ticket| parts.worth(&self.board.tickets[ticket]));
            return worth.fold((0, 0), |(points, done), each| (points + each, done + (each > 0) as i32));
        };
        let rest = stations ^ 1 << city;
        let loans = members(self.board.links_at[city] & self.built() & !me.own).map(|link| {
            let mut joined = *parts;
            joined.join(self.board.links[link].ends);
            self.ticket_score(seat, &joined, rest)
        });
        loans.max().unwrap_or_else(|| self.ticket_score(seat, parts, rest))
    }

    pub fn endings(&self) -> [Ending; MOST_SEATS] {
        let (board, rules) = (self.board, &self.board.rules);
        let (mut totals, mut done, mut trails) = ([0; MOST_SEATS], [0; MOST_SEATS], [0; MOST_SEATS]);
        let (mut cities, depots) = ([0; MOST_SEATS], self.seats.map(|seat| seat.depots_left));
        for (seat, me) in self.seats[..self.size].iter().enumerate() {
            let parts = board.parts(me.own);
            (totals[seat], done[seat]) = self.ticket_score(seat, &parts, me.stations);
            totals[seat] += me.score + rules.station_points * self.stations_left(seat);
            totals[seat] += board.mandala(me.own, me.tickets) + board.sights(&parts);
            cities[seat] = parts.largest().count_ones() as i32;
            if rules.longest_path > 0 || rules.path_breaks_ties {
                trails[seat] = board.longest_trail(me.own, &parts).length;
            }
        }
        for (amounts, bonus) in [
            (trails, rules.longest_path),
            (done, rules.most_tickets),
            (cities, rules.most_cities),
            (depots, rules.depot_bonus),
        ] {
            let most = amounts[..self.size].iter().copied().fold(1, i32::max);
            (0..self.size).filter(|&seat| amounts[seat] == most).for_each(|seat| totals[seat] += bonus);
        }
        let longest = trails.into_iter().max().unwrap();
        let standing = |seat: usize| {
            let path = if rules.path_breaks_ties { trails[seat] } else { (trails[seat] == longest) as i32 };
            let mountains =
                members(self.seats[seat].own).filter(|&l| board.links[l].trains > board.links[l].length);
            (totals[seat], done[seat], self.stations_left(seat), path, mountains.count())
        };
        let best = (0..self.size).map(standing).max().unwrap();
        let winners = (0..self.size).filter(|&seat| standing(seat) == best).count();
        let mut endings = [Ending::default(); MOST_SEATS];
        for seat in 0..self.size {
            endings[seat] = Ending {
                margin: (totals[seat] - self.rivals(seat).map(|rival| totals[rival]).max().unwrap()) as f32,
                win: flag(standing(seat) == best) / winners as f32,
                failed_tickets: self.seats[seat].ticket_count - done[seat],
            };
        }
        endings
    }
}
