//! A board and its rules as data, and the searches on its graph.

use crate::basics::*;
use std::hint::select_unpredictable;

pub const GRAY: usize = 8;
const TRAIL_STEPS: i32 = 3000;
/// In a race for the most cities, each counts as this much trail.
pub const CITY_LENGTH: i32 = 3;

/// A route, or both halves of a double route that differ only in colour.
pub struct Link {
    pub a: usize,
    pub b: usize,
    pub ends: Cities,
    pub length: i32,
    /// Its length, and one more for each mountain.
    pub trains: i32,
    pub points: i32,
    pub tunnel: bool,
    pub locomotives: i32,
    pub wild: bool,
    pub stand_in: i32,
    pub halves: usize,
    pub colors: [usize; 2],
    /// The link that is the other half, where the halves differ in more than colour.
    pub twin: Links,
}

pub struct Ticket {
    pub origin: Cities,
    /// The best paid first.
    pub targets: Vec<(Cities, i32)>,
    pub penalty: i32,
    pub long: bool,
    /// The nearest pair of cities that completes it.
    pub pair: (usize, usize),
}

pub struct Rules {
    pub trains: i32,
    pub last_round_trains: i32,
    pub opening_hand: i32,
    pub doubles_from: usize,
    pub stations: i32,
    pub station_points: i32,
    pub locomotive_is_two_cards: bool,
    pub blind_locomotive_ends_draw: bool,
    pub tunnels_ignore_locomotives: bool,
    pub locomotives_reset_row: bool,
    pub opening_tickets_return: bool,
    pub tickets_return: bool,
    pub deal: usize,
    pub deal_long: usize,
    pub keep: u32,
    pub keep_long: u32,
    pub draw: usize,
    pub longest_path: i32,
    pub most_tickets: i32,
    pub mandala: Vec<i32>,
    pub cards: Cards,
    pub most_cities: i32,
    pub path_breaks_ties: bool,
    /// Cities that score when touched, and groups of cities that score when joined.
    pub attractions: Vec<(Cities, i32)>,
    pub districts: Vec<(Cities, i32)>,
    pub depots: i32,
    pub depot_bonus: i32,
    pub depot_sites: Cities,
}

impl Rules {
    /// The bonus that players race for with their track.
    pub fn race(&self) -> i32 {
        if self.races_for_cities() { self.most_cities } else { self.longest_path }
    }

    pub fn races_for_cities(&self) -> bool {
        self.most_cities > self.longest_path
    }
}

pub type Costs = [f32; MOST_LINKS];

pub struct Board {
    /// The longest first.
    pub links: Vec<Link>,
    pub tickets: Vec<Ticket>,
    pub rules: Rules,
    /// The log odds of each clue to a rival's ticket.
    pub evidence: Vec<f32>,
    pub exits: Vec<Vec<(u8, u8)>>,
    pub links_at: [Links; MOST_CITIES],
    pub spans: Vec<[f32; MOST_CITIES]>,
    pub long_tickets: Tickets,
    pub regular_tickets: Tickets,
    pub tunnel_share: f32,
    pub wild_share: f32,
    pub long_share: f32,
    /// The trains of the routes that people claim, before they have shown their own taste.
    pub usual_claim: f32,
    /// The colours in the deck.
    pub colors: u8,
    pub has_sights: bool,
}

pub struct Search {
    pub distance: [f32; MOST_CITIES],
    via: [u8; MOST_CITIES],
    pub found: Option<usize>,
}

#[derive(Clone, Copy, Default)]
pub struct Trail {
    pub length: i32,
    pub ends: [usize; 2],
}

/// The cities of each connected part of some links.
#[derive(Clone, Copy, Default)]
pub struct Parts {
    parts: [Cities; MOST_CITIES / 2],
    count: usize,
}

impl Parts {
    pub fn all(&self) -> &[Cities] {
        &self.parts[..self.count]
    }

    pub fn join(&mut self, mut cities: Cities) {
        let mut kept = 0;
        for index in 0..self.count {
            let part = self.parts[index];
            if part & cities != 0 {
                cities |= part;
            } else {
                self.parts[kept] = part;
                kept += 1;
            }
        }
        self.parts[kept] = cities;
        self.count = kept + 1;
    }

    pub fn largest(&self) -> Cities {
        self.all().iter().copied().max_by_key(|part| part.count_ones()).unwrap_or(0)
    }

    pub fn reach(&self, from: Cities) -> Cities {
        self.all().iter().filter(|&part| part & from != 0).fold(from, |all, part| all | part)
    }

    pub fn worth(&self, ticket: &Ticket) -> i32 {
        let reached = self.reach(ticket.origin);
        ticket
            .targets
            .iter()
            .find(|target| target.0 & reached != 0)
            .map_or(-ticket.penalty, |target| target.1)
    }
}

impl Board {
    pub fn read(reader: &mut Reader) -> Board {
        let cities = reader.size();
        let links = reader.list(|r| {
            let (a, b) = (r.size(), r.size());
            Link {
                a,
                b,
                ends: 1 << a | 1 << b,
                length: r.int(),
                trains: r.int(),
                points: r.int(),
                tunnel: r.yes(),
                locomotives: r.int(),
                wild: r.yes(),
                stand_in: r.int(),
                halves: r.size(),
                colors: [r.size(), r.size()],
                twin: r.set(),
            }
        });
        let tickets = reader.list(|r| Ticket {
            origin: r.set() as Cities,
            targets: r.list(|r| (r.set() as Cities, r.int())),
            penalty: r.int(),
            long: r.yes(),
            pair: (r.size(), r.size()),
        });
        let rules = Rules {
            trains: reader.int(),
            last_round_trains: reader.int(),
            opening_hand: reader.int(),
            doubles_from: reader.size(),
            stations: reader.int(),
            station_points: reader.int(),
            locomotive_is_two_cards: reader.yes(),
            blind_locomotive_ends_draw: reader.yes(),
            tunnels_ignore_locomotives: reader.yes(),
            locomotives_reset_row: reader.yes(),
            opening_tickets_return: reader.yes(),
            tickets_return: reader.yes(),
            deal: reader.size(),
            deal_long: reader.size(),
            keep: reader.int() as u32,
            keep_long: reader.int() as u32,
            draw: reader.size(),
            longest_path: reader.int(),
            most_tickets: reader.int(),
            mandala: reader.list(Reader::int),
            cards: reader.cards(),
            most_cities: reader.int(),
            path_breaks_ties: reader.yes(),
            attractions: reader.list(|r| (r.set() as Cities, r.int())),
            districts: reader.list(|r| (r.set() as Cities, r.int())),
            depots: reader.int(),
            depot_bonus: reader.int(),
            depot_sites: reader.set() as Cities,
        };
        let (mut exits, mut links_at, mut lengths) =
            (vec![vec![]; cities], [0; MOST_CITIES], [FAR; MOST_LINKS]);
        for (index, link) in links.iter().enumerate() {
            for (from, to) in [(link.a, link.b), (link.b, link.a)] {
                exits[from].push((to as u8, index as u8));
                links_at[from] |= bit(index);
            }
            lengths[index] = link.trains as f32;
        }
        let share =
            |of: fn(&Link) -> bool| links.iter().filter(|l| of(l)).count() as f32 / links.len() as f32;
        let dealt = |long| (0..tickets.len()).filter(|&t| tickets[t].long == long).fold(0, |s, t| s | bit(t));
        let mut board = Board {
            tunnel_share: share(|link| link.tunnel),
            wild_share: share(|link| link.wild),
            long_share: share(|link| link.length > 4),
            usual_claim: (1.5 + rules.trains as f32 / 16.0).at_most(4.0),
            colors: (0..COLORS)
                .filter(|&color| rules.cards[color] > 0)
                .fold(0, |set, color| set | 1 << color),
            has_sights: !rules.attractions.is_empty() || !rules.districts.is_empty(),
            long_tickets: dealt(true),
            regular_tickets: dealt(false),
            evidence: reader.list(Reader::thousandths),
            spans: vec![],
            links,
            tickets,
            rules,
            exits,
            links_at,
        };
        board.spans = (0..cities).map(|city| board.search(&lengths, 1 << city, 0).distance).collect();
        board
    }

    /// The cheapest ways out from `sources`, as far as the first city of `until`.
    pub fn search(&self, costs: &Costs, sources: Cities, until: Cities) -> Search {
        let mut search = Search { distance: [FAR; MOST_CITIES], via: [u8::MAX; MOST_CITIES], found: None };
        members(sources).for_each(|city| search.distance[city] = 0.0);
        let mut frontier = sources;
        while frontier != 0 {
            // Distances are never negative, so their bits sort as they do; the city rides in the lowest.
            let (mut least, mut rest) = (u32::MAX, frontier);
            while rest != 0 {
                let city = rest.trailing_zeros() & 63;
                least = least.min(search.distance[city as usize].to_bits() & !63 | city);
                rest &= rest - 1;
            }
            let city = least as usize & 63;
            if until >> city & 1 != 0 {
                search.found = Some(city);
                break;
            }
            frontier ^= 1 << city;
            let so_far = search.distance[city];
            for &(onward, link) in &self.exits[city] {
                let (onward, total) = (onward as usize & 63, so_far + costs[link as usize & 127]);
                // Without a branch, which the processor would guess wrong half the time.
                let (known, via) = (search.distance[onward], search.via[onward]);
                search.distance[onward] = total.at_most(known);
                search.via[onward] = select_unpredictable(total < known, link, via);
                frontier |= ((total < known) as u64) << onward;
            }
        }
        search
    }

    /// The cost and the links of the cheapest way.
    pub fn way(&self, costs: &Costs, from: Cities, to: Cities) -> Option<(f32, Links)> {
        let search = self.search(costs, from, to);
        let (mut city, mut way) = (search.found?, 0);
        let cost = search.distance[city];
        while let Some(link) = self.links.get(search.via[city] as usize) {
            way |= bit(search.via[city] as usize);
            city = link.a + link.b - city;
        }
        Some((cost, way))
    }

    /// From 0, for a game of the usual length, towards 1.
    pub fn shortness(&self) -> f32 {
        (1.0 - self.rules.trains as f32 / 45.0).at_least(0.0)
    }

    pub fn parts(&self, links: Links) -> Parts {
        let mut parts = Parts::default();
        members(links).for_each(|link| parts.join(self.links[link].ends));
        parts
    }

    pub fn trains(&self, links: Links) -> i32 {
        members(links).map(|link| self.links[link].trains).sum()
    }

    /// The cities that the links touch, and those that an odd number of them touch.
    pub fn touched(&self, links: Links) -> (Cities, Cities) {
        members(links)
            .map(|link| self.links[link].ends)
            .fold((0, 0), |(all, odd), ends| (all | ends, odd ^ ends))
    }

    /// The length and the end of the longest trail from a city, within `steps`.
    fn farthest(&self, city: usize, links: Links, steps: &mut i32) -> (i32, usize) {
        let mut best = (0, city);
        *steps -= 1;
        for index in members(links & self.links_at[city]) {
            let link = &self.links[index];
            let (length, end) = self.farthest(link.a + link.b - city, links ^ bit(index), steps);
            if length + link.length > best.0 {
                best = (length + link.length, end);
            }
            if *steps < 0 {
                break;
            }
        }
        best
    }

    /// How some links stand in the race: their cities, or a long trail, the longest if there are no loops.
    pub fn long_trail(&self, links: Links, parts: &Parts) -> Trail {
        let mut best = Trail::default();
        if self.rules.races_for_cities() {
            return Trail { length: CITY_LENGTH * parts.largest().count_ones() as i32, ..best };
        }
        for part in parts.all() {
            let start = self.farthest(part.trailing_zeros() as usize, links, &mut 60).1;
            let (length, end) = self.farthest(start, links, &mut 60);
            if length > best.length {
                best = Trail { length, ends: [start, end] };
            }
        }
        best
    }

    pub fn longest_trail(&self, links: Links, parts: &Parts) -> Trail {
        let (odd, mut best) = (self.touched(links).1, Trail::default());
        for &part in parts.all() {
            for start in members(if part & odd != 0 { part & odd } else { part & part.wrapping_neg() }) {
                let (length, end) = self.farthest(start, links, &mut { TRAIL_STEPS });
                if length > best.length {
                    best = Trail { length, ends: [start, end] };
                }
            }
        }
        best
    }

    /// The points of the attractions in some cities.
    pub fn attractions(&self, cities: Cities) -> i32 {
        self.rules.attractions.iter().map(|each| each.1 * (each.0 & cities).count_ones() as i32).sum()
    }

    /// The points of the attractions and districts that a seat's track earns.
    pub fn sights(&self, parts: &Parts) -> i32 {
        let earned = parts.all().iter().map(|&part| {
            let joined = self.rules.districts.iter().filter(|district| district.0 & !part == 0);
            self.attractions(part) + joined.map(|district| district.1).sum::<i32>()
        });
        earned.sum()
    }

    /// The bonus for the tickets that the links join by two separate ways.
    pub fn mandala(&self, links: Links, tickets: Tickets) -> i32 {
        if self.rules.mandala.is_empty() {
            return 0;
        }
        // Each link outside a spanning forest closes one loop; `to_root` marks the way back from a city.
        let (mut to_root, mut seen, mut left, mut looped) = ([0; MOST_CITIES], 0u64, links, 0);
        while let Some(first) = members(left).next() {
            let mut frontier: Cities = 1 << self.links[first].a;
            seen |= frontier;
            while let Some(city) = members(frontier).next() {
                frontier ^= 1 << city;
                for link in members(left & self.links_at[city]) {
                    left ^= bit(link);
                    let onward = self.links[link].a + self.links[link].b - city;
                    if seen >> onward & 1 != 0 {
                        looped |= to_root[city] ^ to_root[onward] | bit(link);
                    } else {
                        to_root[onward] = to_root[city] | bit(link);
                        seen |= 1 << onward;
                        frontier |= 1 << onward;
                    }
                }
            }
        }
        let parts = self.parts(looped);
        match members(tickets).filter(|&ticket| parts.worth(&self.tickets[ticket]) > 0).count() {
            0 => 0,
            count => self.rules.mandala[count.min(self.rules.mandala.len()) - 1],
        }
    }
}
