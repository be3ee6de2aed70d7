//! The compiled player's one entry point. runtime.py writes a request, calls `answer` and reads the reply.

// Some of it serves only training.
#![cfg_attr(target_family = "wasm", allow(dead_code))]

mod basics;
mod board;
mod depots;
#[cfg(not(target_family = "wasm"))]
mod descent;
mod game;
mod network;
mod plan;
mod policy;
mod reading;
mod table;
#[cfg(not(target_family = "wasm"))]
mod training;
mod worlds;

use basics::*;
use board::Board;
use game::Move;
use network::{Learned, NUMBERS};
use std::sync::Mutex;
use table::STYLES;
use worlds::Position;

struct Exchange {
    request: Vec<i32>,
    reply: Vec<f32>,
    numbers: [f32; NUMBERS],
}

static EXCHANGE: Mutex<Exchange> =
    Mutex::new(Exchange { request: vec![], reply: vec![], numbers: [0.0; NUMBERS] });

/// Makes room for a request.
#[unsafe(no_mangle)]
pub extern "C" fn request_at(size: usize) -> *mut i32 {
    let request = &mut EXCHANGE.lock().unwrap().request;
    request.resize(size, 0);
    request.as_mut_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn numbers_at() -> *mut f32 {
    EXCHANGE.lock().unwrap().numbers.as_mut_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn numbers_size() -> usize {
    NUMBERS
}

#[unsafe(no_mangle)]
pub extern "C" fn reply_at() -> *const f32 {
    EXCHANGE.lock().unwrap().reply.as_ptr()
}

/// Answers one of runtime.py's `Question`s, and gives the size of the reply.
#[unsafe(no_mangle)]
pub extern "C" fn answer(question: i32, seed: u64) -> usize {
    let Exchange { request, reply, numbers } = &mut *EXCHANGE.lock().unwrap();
    let (reader, chance) = (&mut Reader(request.iter()), &mut Chance(seed));
    reply.clear();
    match question {
        0 => choices(reader, Learned::of(numbers), chance, reply),
        1 => outcomes(reader, Learned::of(numbers), chance, reply),
        2 => chances(reader, Learned::of(numbers), chance, reply),
        #[cfg(not(target_family = "wasm"))]
        3 => training::spar(reader, Learned::of(numbers), chance, reply),
        #[cfg(not(target_family = "wasm"))]
        4 => training::train(reader, numbers, chance),
        5 => score(reader, Learned::of(numbers), chance, reply),
        _ => panic!("no such question"),
    }
    reply.len()
}

fn read_move(reader: &mut Reader) -> Move {
    let (kind, place, half) = (reader.int(), reader.size(), reader.size());
    let (warehouse, paid) = (reader.size(), reader.cards());
    match kind {
        0 => Move::Pass,
        1 => Move::Blind { warehouse },
        2 => Move::Take { slot: place, warehouse },
        3 | 4 => Move::Claim { link: place, half, paid, settled: kind == 4, collect: warehouse as u8 },
        5 => Move::Station { city: place, paid },
        6 => Move::DrawTickets,
        8 => Move::Depot(place),
        _ => Move::Keep(paid[..place].iter().fold(0, |kept, &ticket| kept | bit(ticket as usize))),
    }
}

fn write_move(action: &Move, reply: &mut Vec<f32>) {
    let mut cards = [0; KINDS];
    let (kind, place, half, warehouse, cards) = match *action {
        Move::Pass => (0, 0, 0, 0, cards),
        Move::Blind { warehouse } => (1, 0, 0, warehouse, cards),
        Move::Take { slot, warehouse } => (2, slot, 0, warehouse, cards),
        Move::Claim { link, half, paid, collect, .. } => (3, link, half, collect as usize, paid),
        Move::Station { city, paid } => (5, city, 0, 0, paid),
        Move::DrawTickets => (6, 0, 0, 0, cards),
        Move::Depot(city) => (8, city, 0, 0, cards),
        Move::Keep(kept) => {
            cards.iter_mut().zip(members(kept)).for_each(|(place, ticket)| *place = ticket as i32);
            (7, kept.count_ones() as usize, 0, 0, cards)
        }
    };
    reply.extend([kind as f32, place as f32, half as f32, warehouse as f32]);
    reply.extend(cards.map(|count| count as f32));
}

/// Roughly the turns left, then each move with its appeal.
fn choices(reader: &mut Reader, learned: &Learned, chance: &mut Chance, reply: &mut Vec<f32>) {
    let board = Board::read(reader);
    let mut position = Position::read(reader, &board, learned, chance);
    let table = position.planned(STYLES[reader.size()]);
    let mind = &table.minds[table.game.turn];
    reply.push(mind.horizon.at_most(mind.plan.turns + 1.0));
    for choice in table.decision(reader.yes()).choices {
        reply.push(choice.appeal);
        write_move(&choice.action, reply);
    }
}

/// For each world, for each move: the margin, the win and the tickets failed.
/// A world's number decides it, with the seed.
fn outcomes(reader: &mut Reader, learned: &Learned, chance: &mut Chance, reply: &mut Vec<f32>) {
    let board = Board::read(reader);
    let mut position = Position::read(reader, &board, learned, chance);
    position.planned(STYLES[0]);
    let (worlds, rounds, moves) = (reader.int()..reader.int(), reader.int(), reader.list(read_move));
    for number in worlds {
        let world = position.guess(&mut chance.about(number as usize).fork());
        for action in &moves {
            let ending = world.clone().outcome(action, rounds);
            reply.extend([ending.margin, ending.win, ending.failed_tickets as f32]);
        }
    }
}

/// Each seat's share of the wins.
fn chances(reader: &mut Reader, learned: &Learned, chance: &mut Chance, reply: &mut Vec<f32>) {
    let board = Board::read(reader);
    let position = Position::read(reader, &board, learned, chance);
    let (worlds, mut wins) = (reader.int(), [0.0; MOST_SEATS]);
    for _ in 0..worlds {
        let endings = position.guess(chance).play_out();
        wins.iter_mut().zip(endings).for_each(|(total, ending)| *total += ending.win);
    }
    reply.extend(wins.map(|total| total / worlds as f32));
}

/// Each seat's margin and win if the game ended now, for checking against the engine's own score.
fn score(reader: &mut Reader, learned: &Learned, chance: &mut Chance, reply: &mut Vec<f32>) {
    let board = Board::read(reader);
    let endings = Position::read(reader, &board, learned, chance).guess(chance).game.endings();
    reply.extend(endings.iter().flat_map(|ending| [ending.margin, ending.win]));
}
