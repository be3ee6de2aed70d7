//! Warehouses and depots: their rules, and which warehouse a seat should fill.

use crate::basics::*;
use crate::game::*;
use crate::plan::Plan;

/// The seats whose warehouses a claim empties.
pub type Warehouses = u8;

impl Seat {
    /// The cards in hand, and those that it may yet fetch from its warehouse.
    pub fn cards_in_reach(&self) -> i32 {
        self.cards + if self.depots_left > 0 { 2 * self.warehouse_size / 3 } else { 0 }
    }
}

impl Game<'_> {
    pub fn has_depots(&self) -> bool {
        self.board.rules.depots > 0
    }

    pub fn all_depots(&self) -> Cities {
        self.seats.iter().fold(0, |all, seat| all | seat.depots)
    }

    pub fn depot_sites(&self) -> Cities {
        self.board.rules.depot_sites & !self.all_depots() & !self.all_stations()
    }

    /// Whether the seat to move has its first depot to place, as everyone does after the opening tickets.
    pub fn placing(&self) -> bool {
        self.has_depots() && !self.opening && self.seats[self.turn].depots == 0 && self.turns_played == 0
    }

    pub fn place_depot(&mut self, city: usize) {
        let (first, me) = (self.placing(), &mut self.seats[self.turn]);
        me.depots |= 1 << city;
        me.depots_left -= 1;
        if first {
            self.turn = self.turn.saturating_sub(1);
        }
        self.restock();
    }

    /// Whether a draw now begins by moving a card to a warehouse.
    pub fn stores(&self) -> bool {
        self.has_depots() && !self.second_card
    }

    pub fn store(&mut self, owner: usize) {
        if self.stores() {
            if let Some(card) = self.draw(TABLE) {
                self.seats[owner].warehouse[card] += 1;
                self.seats[owner].warehouse_size += 1;
            }
        }
    }

    pub fn collect(&mut self, warehouses: Warehouses) {
        for owner in members(warehouses) {
            let cards = self.empty_warehouse(owner);
            let me = &mut self.seats[self.turn];
            (0..KINDS).for_each(|kind| me.hand[kind] += cards[kind]);
            me.cards += cards.iter().sum::<i32>();
            me.depots_left -= 1;
        }
    }

    /// With nothing left to draw and someone out of depots, the warehouses are the next deck.
    pub fn restock(&mut self) {
        if self.has_depots() && self.pile() == 0 && self.seats[..self.size].iter().any(|s| s.depots_left == 0)
        {
            for owner in 0..self.size {
                let cards = self.empty_warehouse(owner);
                (0..KINDS).for_each(|kind| self.discards[kind] += cards[kind]);
            }
        }
    }

    fn empty_warehouse(&mut self, owner: usize) -> Cards {
        self.seats[owner].warehouse_size = 0;
        std::mem::take(&mut self.seats[owner].warehouse)
    }

    /// The warehouses with cards in them that have a depot in one of `cities`.
    pub fn warehouses_at(&self, cities: Cities) -> Warehouses {
        let stocked =
            |&owner: &usize| self.seats[owner].depots & cities != 0 && self.seats[owner].warehouse_size > 0;
        (0..self.size).filter(stocked).fold(0, |set, owner| set | 1 << owner)
    }

    /// A seat's unplaced depots, less the most that a rival has.
    pub fn depot_lead(&self, seat: usize) -> i32 {
        self.seats[seat].depots_left - self.rivals(seat).map(|r| self.seats[r].depots_left).max().unwrap()
    }

    /// What the bonus for unplaced depots is worth against the best rival, once `spent` more are gone.
    pub fn depot_swing(&self, seat: usize, spent: i32) -> i32 {
        let (left, lead) = (self.seats[seat].depots_left, self.depot_lead(seat));
        self.board.rules.depot_bonus
            * if left == spent && lead == spent { 0 } else { (lead - spent).signum() }
    }

    /// From 0 to 1: how easily a seat that means to claim `planned` could empty a warehouse.
    pub fn access(&self, seat: usize, owner: usize, planned: Links) -> f32 {
        let me = &self.seats[seat];
        let doors = members(self.seats[owner].depots).fold(0, |all, city| all | self.board.links_at[city]);
        match me.depots_left {
            0 => 0.0,
            _ if doors & planned != 0 => 1.0,
            2.. if owner == seat => 0.7,
            _ => 0.15 * (doors & me.open).count_ones().min(3) as f32,
        }
    }

    /// The warehouse that the seat to move is likelier than any rival to empty.
    pub fn best_warehouse(&self, plan: &Plan) -> usize {
        let seat = self.turn;
        let edge = |owner: usize| {
            let theirs = self.rivals(seat).map(|rival| self.access(rival, owner, 0)).fold(0.0, f32::at_least);
            self.access(seat, owner, plan.core | plan.extra) - theirs + 0.1 * flag(owner == seat)
        };
        if self.has_depots() {
            (0..self.size).max_by(|&a, &b| edge(a).total_cmp(&edge(b))).unwrap()
        } else {
            0
        }
    }
}
