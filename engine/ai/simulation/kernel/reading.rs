//! What a seat's track tells everyone: its likely tickets, and the links that it still needs.

use crate::basics::*;
use crate::board::*;
use crate::game::*;

const FOLLOWED: usize = 4;
const LIKELY: f32 = 0.1;
const STATION: f32 = 9.0;
/// The chance that a player means to join two separate stretches of track, and what that is worth.
const JOINING: f32 = 0.7;
const JOINED_POINTS: f32 = 18.0;

#[derive(Clone)]
pub struct Reading {
    /// By link: the chance that the seat means to claim it, and the points it stands to lose without it.
    pub wanted: Costs,
    pub damage: Costs,
    pub links: Links,
    own: Links,
    stations: Cities,
}

fn costs_for(game: &Game, seat: usize, price: impl Fn(&Link) -> f32, station: f32) -> Costs {
    let (me, mut costs) = (&game.seats[seat], [FAR; MOST_LINKS]);
    if game.board.rules.stations > 0 {
        for link in members(game.built()) {
            if game.board.links[link].ends & me.stations != 0 {
                costs[link] = 0.0;
            } else if game.stations_left(seat) > 0 {
                costs[link] = station;
            }
        }
    }
    members(me.open).for_each(|link| costs[link] = price(&game.board.links[link]));
    members(me.own).for_each(|link| costs[link] = 0.0);
    costs
}

/// By ticket: the odds that the seat holds it, up to a factor. The clues are those of inference.py.
pub fn ticket_odds(game: &Game, seat: usize) -> Vec<f32> {
    let (board, me) = (game.board, &game.seats[seat]);
    let costs = costs_for(game, seat, |link| link.trains as f32, 4.0);
    let parts = board.parts(me.own);
    let searches: Vec<_> = parts.all().iter().map(|&part| board.search(&costs, part, 0)).collect();
    let (laid, tips) = ((board.rules.trains - me.trains) as f32, board.touched(me.own).1);
    let odds = board.tickets.iter().map(|ticket| {
        let (a, b) = ticket.pair;
        let (span, ends) = (board.spans[a][b], 1 << a | 1 << b);
        let left = searches.iter().map(|from| from.distance[a] + from.distance[b]).fold(span, f32::at_most);
        let clues = [
            (span - left) / span.at_least(1.0),
            (span - left) / (laid + 3.0),
            (me.cities & ends).count_ones() as f32,
            (tips & ends).count_ones() as f32,
            flag(left == 0.0),
            flag(left > me.trains as f32),
            span.at_most(30.0) / 10.0,
            flag(ticket.long),
            laid / board.rules.trains as f32 * left.at_most(15.0) / 5.0,
        ];
        clues.iter().zip(&board.evidence).map(|(clue, weight)| clue * weight).sum::<f32>().exp()
    });
    odds.collect()
}

impl Reading {
    pub fn blank() -> Reading {
        Reading { wanted: [0.0; MOST_LINKS], damage: [0.0; MOST_LINKS], links: 0, own: 0, stations: 0 }
    }

    pub fn outdated(&self, seat: &Seat) -> bool {
        (self.own, self.stations) != (seat.own, seat.stations) || self.links & !seat.open != 0
    }

    pub fn of(game: &Game, seat: usize) -> Reading {
        let (board, me) = (game.board, &game.seats[seat]);
        let mut reading = Reading { own: me.own, stations: me.stations, ..Reading::blank() };
        let effort =
            |l: &Link| (2.0 + 2.9 * l.trains as f32 - l.points as f32).at_least(2.0) + flag(l.tunnel);
        let mut costs = costs_for(game, seat, effort, STATION);
        let mut follow = |from: Cities, to: Cities, chance: f32, at_stake: f32| {
            let fits = |way: &(f32, Links)| board.trains(way.1 & me.open) <= me.trains;
            let Some((cost, way)) = board.way(&costs, from, to).filter(fits) else { return };
            for link in members(way & me.open) {
                let usual = std::mem::replace(&mut costs[link], FAR);
                let round = board.way(&costs, from, to).filter(fits).map_or(FAR, |way| way.0);
                costs[link] = usual;
                reading.wanted[link] += (1.0 - reading.wanted[link]) * chance;
                reading.damage[link] += chance * (round - cost).at_most(at_stake);
                reading.links |= bit(link);
            }
        };
        let (parts, mut odds) = (board.parts(me.own), ticket_odds(game, seat));
        let mut scale = 1.0 / odds.iter().sum::<f32>().at_least(1e-9);
        for _ in 0..4 {
            let held: f32 = odds.iter().map(|each| scale * each / (1.0 + scale * each)).sum();
            scale *= me.ticket_count as f32 / held.at_least(1e-9);
        }
        for (each, ticket) in odds.iter_mut().zip(&board.tickets) {
            *each = if parts.worth(ticket) > 0 { 0.0 } else { scale * *each / (1.0 + scale * *each) };
        }
        for _ in 0..FOLLOWED {
            let likeliest = (0..odds.len()).max_by_key(|&ticket| odds[ticket].to_bits());
            let Some(index) = likeliest.filter(|&ticket| odds[ticket] > LIKELY) else { break };
            let ticket = &board.tickets[index];
            let targets = ticket.targets.iter().fold(0, |all, target| all | target.0);
            follow(ticket.origin, targets, std::mem::take(&mut odds[index]), 2.0 * ticket.penalty as f32);
        }
        match parts.all() {
            [] | [_] => {}
            [one, other] => follow(*one, *other, JOINING, JOINED_POINTS),
            all => all.iter().for_each(|&part| follow(part, me.cities ^ part, JOINING / 2.0, JOINED_POINTS)),
        }
        reading
    }
}
