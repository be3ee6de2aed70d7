//! A position as somebody knows it, the whole games that it could be, and how moves turn out in them.

use crate::basics::*;
use crate::board::*;
use crate::game::*;
use crate::network::*;
use crate::reading::ticket_odds;
use crate::table::*;

/// The variations of a plan tried for a real decision, and for a rival in a guessed world.
const THOROUGH: usize = 80;
const ROUGH: usize = 4;
/// The lots of tickets compared for a rival. With these, a guessed rival is about as strong as a real one.
const LOTS: usize = 8;
/// The share of a lot's points that says nothing about whether the rival holds it.
const FACE_VALUE: f32 = 0.3;

pub struct Position<'a> {
    /// With only the cards and tickets that are known.
    table: Table<'a>,
    hidden: Vec<Hidden>,
    ticket_deck_size: usize,
}

struct Hidden {
    cards: i32,
    offer: usize,
    /// The chance that the seat is rushing.
    rush: f32,
    ticket_odds: Vec<f32>,
}

impl<'a> Position<'a> {
    pub fn read(reader: &mut Reader, board: &'a Board, learned: &'a Learned, chance: &mut Chance) -> Self {
        let mut game = Game::empty(board, reader.size(), chance);
        let mut hidden = vec![];
        for seat in 0..game.size {
            for (link, half) in reader.list(|r| (r.size(), r.size())) {
                game.lay(seat, link, half);
            }
            let me = &mut game.seats[seat];
            (me.trains, me.score, me.stations) = (reader.int(), reader.int(), reader.set() as Cities);
            (me.hand, me.shown, me.cards) = (reader.cards(), reader.cards(), reader.int());
            (me.tickets, me.ticket_count, me.offer) = (reader.set(), reader.int(), reader.set());
            (me.drawn_blind, me.drawn_face_up) = (reader.int(), reader.int());
            (me.depots, me.depots_left, me.warehouse_size) =
                (reader.set() as Cities, reader.int(), reader.int());
            let cards = me.cards - me.hand.iter().sum::<i32>();
            hidden.push(Hidden {
                cards,
                offer: reader.size(),
                rush: reader.thousandths(),
                ticket_odds: vec![],
            });
        }
        (game.row, game.discards) = (std::array::from_fn(|_| reader.size()), reader.cards());
        game.deck.left = reader.size();
        let ticket_deck_size = reader.size();
        // Until a world is guessed, only the sizes of the two decks mean anything.
        game.ticket_deck = (0..ticket_deck_size).fold(0, |deck, ticket| deck | bit(ticket));
        (game.turn, game.opening, game.second_card) = (reader.size(), reader.yes(), reader.yes());
        (game.turns_left, game.passes) = (Some(reader.int()).filter(|&left| left >= 0), reader.size());
        for (seat, each) in hidden.iter_mut().enumerate() {
            each.ticket_odds = ticket_odds(&game, seat);
        }
        Position { table: Table::new(game, learned, chance), hidden, ticket_deck_size }
    }

    /// The table, with the seat to move having planned as for a real decision.
    pub fn planned(&mut self, style: Style) -> &mut Table<'a> {
        let seat = self.table.game.turn;
        self.table.minds[seat].style = style;
        self.table.think(seat, THOROUGH);
        self.table.effort = THOROUGH;
        &mut self.table
    }

    pub fn guess(&self, chance: &mut Chance) -> Table<'a> {
        let mut table = self.table.clone();
        let (game, board) = (&mut table.game, self.table.game.board);
        let (mut unseen, mut pile) = (board.rules.cards, board.regular_tickets | board.long_tickets);
        for kind in 0..KINDS {
            let held: i32 = game.seats.iter().map(|seat| seat.hand[kind]).sum();
            let in_row = game.row.iter().filter(|&&card| card == kind).count() as i32;
            unseen[kind] = (unseen[kind] - held - in_row - game.discards[kind]).max(0);
        }
        game.seats.iter().for_each(|seat| pile &= !(seat.tickets | seat.offer));
        let deck_size = game.deck.left;
        game.deck = Deck::shuffled(&unseen, chance);
        (game.shuffles, game.ticket_luck) = (chance.fork(), chance.fork());
        for (seat, hidden) in self.hidden.iter().enumerate() {
            let (me, mind) = (&mut game.seats[seat], &mut table.minds[seat]);
            for card in (0..hidden.cards).filter_map(|_| game.deck.draw(0)) {
                me.hand[card] += 1;
            }
            for card in (0..me.warehouse_size).filter_map(|_| game.deck.draw(0)) {
                me.warehouse[card] += 1;
            }
            (me.cards, me.warehouse_size) = (me.hand.iter().sum(), me.warehouse.iter().sum());
            mind.chance = chance.fork();
            if chance.unit() < hidden.rush {
                mind.style = Style::Rush;
            }
        }
        table.read_track();
        for (seat, hidden) in self.hidden.iter().enumerate() {
            pile ^= table.guess_tickets(seat, &hidden.ticket_odds, pile, &mut chance.fork());
        }
        let game = &mut table.game;
        for (me, hidden) in game.seats.iter_mut().zip(&self.hidden) {
            for dealt in me.offer.count_ones() as usize..hidden.offer {
                let long = game.opening && dealt < board.rules.deal_long;
                let from = pile & if long { board.long_tickets } else { board.regular_tickets };
                let drawn = chance.member(from).map_or(0, bit);
                me.offer |= drawn;
                pile ^= drawn;
            }
        }
        while game.deck.left > deck_size {
            game.deck.draw(0);
        }
        (game.ticket_deck, pile) = (0, pile & board.regular_tickets);
        for _ in 0..self.ticket_deck_size {
            let drawn = chance.member(pile).map_or(0, bit);
            game.ticket_deck |= drawn;
            pile ^= drawn;
        }
        table.effort = 1;
        for seat in 0..table.game.size {
            if table.minds[seat].horizon == 0.0 {
                table.think(seat, ROUGH);
            }
        }
        table
    }
}

impl Table<'_> {
    /// Gives a seat its hidden tickets: of a few lots, the one that makes most sense of its track and cards.
    /// A single lot would mostly be tickets that nobody would have kept or played so for, and a feeble rival.
    fn guess_tickets(&mut self, seat: usize, odds: &[f32], pile: Tickets, chance: &mut Chance) -> Tickets {
        let (board, me) = (self.game.board, &self.game.seats[seat]);
        if me.tickets.count_ones() as i32 >= me.ticket_count {
            return 0;
        }
        let mut best = (-FAR, self.draw_lot(seat, odds, pile, chance), None);
        if self.minds[seat].style != Style::Rush {
            let mut planner = self.planner(seat);
            for _ in 0..LOTS {
                let lot = self.draw_lot(seat, odds, pile, chance);
                planner.tickets = me.tickets | lot;
                let plan = planner.improve(None, 1, chance);
                let points: i32 = members(lot).map(|ticket| board.tickets[ticket].penalty).sum();
                let sense = plan.value - FACE_VALUE * points as f32;
                if sense > best.0 {
                    best = (sense, lot, Some(plan));
                }
            }
        }
        self.game.seats[seat].tickets |= best.1;
        if let Some(plan) = best.2 {
            self.adopt(seat, plan);
        }
        best.1
    }

    fn draw_lot(&self, seat: usize, odds: &[f32], pile: Tickets, chance: &mut Chance) -> Tickets {
        let (board, me, mut lot) = (self.game.board, &self.game.seats[seat], 0);
        let odds = |ticket: usize| match self.minds[seat].style {
            Style::Rush => (board.tickets[ticket].penalty.max(1) as f32).powi(-2),
            _ => odds[ticket],
        };
        for _ in me.tickets.count_ones() as i32..me.ticket_count {
            let long_held = ((me.tickets | lot) & board.long_tickets).count_ones();
            let may_be_long = long_held < board.rules.keep_long.min(board.rules.deal_long as u32);
            let possible = !lot & if may_be_long { pile } else { pile & board.regular_tickets };
            let mut rest = chance.unit() * members(possible).map(odds).sum::<f32>();
            let drawn = members(possible).find(|&ticket| {
                rest -= odds(ticket);
                rest <= 0.0
            });
            lot |= drawn.or(members(possible).last()).map_or(0, bit);
        }
        lot
    }

    pub fn play_on(&mut self) {
        let decision = self.decision(false);
        self.take(&decision.choices[decision.best()]);
    }

    pub fn play_out(&mut self) -> [Ending; MOST_SEATS] {
        while !self.game.finished() {
            self.prepare();
            self.play_on();
        }
        self.game.endings()
    }

    /// How a move turns out: at the end, or as judged `rounds` later if the end is not near.
    pub fn outcome(&mut self, action: &Move, rounds: i32) -> Ending {
        let (seat, stop) = (self.game.turn, self.game.turns_played + rounds * self.game.size as i32);
        if let Move::Keep(kept) = *action {
            let mut chance = self.minds[seat].chance;
            let mut planner = self.planner(seat);
            planner.tickets |= kept;
            self.minds[seat].plan = planner.improve(None, 4 * ROUGH, &mut chance);
        }
        self.game.apply(action);
        while !self.game.finished() {
            self.prepare();
            if self.game.turn == seat && self.game.turns_played >= stop && self.game.turns_left.is_none() {
                let (margin, win) = self.judge(&self.standing(seat));
                let failed_tickets = self.game.seats[seat].ticket_count - self.minds[seat].plan.completed;
                return Ending { margin, win, failed_tickets };
            }
            self.play_on();
        }
        self.game.endings()[seat]
    }
}
