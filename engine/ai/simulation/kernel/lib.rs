//! The compiled player's one entry point. runtime.py writes a request, calls `answer` and reads the reply.

mod basics;
mod board;
mod game;
mod network;
mod plan;
mod policy;
mod reading;
mod table;
mod training;
mod worlds;

use basics::*;
use board::Board;
use game::{Game, Move};
use network::{Learned, NUMBERS};
use std::sync::Mutex;
use table::{STYLES, Table};
use training::Trainer;
use worlds::Position;

struct Exchange {
    request: Vec<i32>,
    reply: Vec<f32>,
    numbers: [f32; NUMBERS],
    trainer: Option<Trainer>,
}

static EXCHANGE: Mutex<Exchange> =
    Mutex::new(Exchange { request: vec![], reply: vec![], numbers: [0.0; NUMBERS], trainer: None });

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
    let Exchange { request, reply, numbers, trainer } = &mut *EXCHANGE.lock().unwrap();
    let (reader, chance) = (&mut Reader(request.iter()), &mut Chance(seed));
    reply.clear();
    match question {
        0 => choices(reader, Learned::of(numbers), chance, reply),
        1 => outcomes(reader, Learned::of(numbers), chance, reply),
        2 => chances(reader, Learned::of(numbers), chance, reply),
        3 => spar(reader, Learned::of(numbers), chance, reply),
        4 => train(reader, numbers, trainer.get_or_insert_with(Trainer::new), chance),
        _ => score(reader, Learned::of(numbers), chance, reply),
    }
    reply.len()
}

fn read_move(reader: &mut Reader) -> Move {
    let (kind, place, half, paid) = (reader.int(), reader.size(), reader.size(), reader.cards());
    match kind {
        0 => Move::Pass,
        1 => Move::Blind,
        2 => Move::Take(place),
        3 | 4 => Move::Claim { link: place, half, paid, settled: kind == 4 },
        5 => Move::Station { city: place, paid },
        6 => Move::DrawTickets,
        _ => Move::Keep(paid[..place].iter().fold(0, |kept, &ticket| kept | bit(ticket as usize))),
    }
}

fn write_move(action: &Move, reply: &mut Vec<f32>) {
    let mut cards = [0; KINDS];
    let (kind, place, half, cards) = match *action {
        Move::Pass => (0, 0, 0, cards),
        Move::Blind => (1, 0, 0, cards),
        Move::Take(slot) => (2, slot, 0, cards),
        Move::Claim { link, half, paid, .. } => (3, link, half, paid),
        Move::Station { city, paid } => (5, city, 0, paid),
        Move::DrawTickets => (6, 0, 0, cards),
        Move::Keep(kept) => {
            cards.iter_mut().zip(members(kept)).for_each(|(place, ticket)| *place = ticket as i32);
            (7, kept.count_ones() as usize, 0, cards)
        }
    };
    reply.extend([kind as f32, place as f32, half as f32]);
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

/// For each world, for each move: the margin and the win. A world's number decides it, with the seed.
fn outcomes(reader: &mut Reader, learned: &Learned, chance: &mut Chance, reply: &mut Vec<f32>) {
    let board = Board::read(reader);
    let mut position = Position::read(reader, &board, learned, chance);
    position.planned(STYLES[0]);
    let (worlds, rounds, moves) = (reader.int()..reader.int(), reader.int(), reader.list(read_move));
    for number in worlds {
        let world = position.guess(&mut Chance(chance.0 ^ number as u64).fork());
        for action in &moves {
            let (margin, win) = world.clone().outcome(action, rounds);
            reply.extend([margin, win]);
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

/// For each game between some styles, seats rotating: the first one's margin, win and failed tickets.
fn spar(reader: &mut Reader, learned: &Learned, chance: &mut Chance, reply: &mut Vec<f32>) {
    let (board, styles) = (Board::read(reader), reader.list(|r| STYLES[r.size()]));
    for number in 0..reader.size() {
        let mut table = Table::new(Game::dealt(&board, styles.len(), chance), learned, chance);
        for (index, &style) in styles.iter().enumerate() {
            table.minds[(index + number) % styles.len()].style = style;
        }
        let ending = table.play_out()[number % styles.len()];
        reply.extend([ending.margin, ending.win, ending.failed_tickets as f32]);
    }
}

/// Plays the games asked for, and takes one step.
fn train(reader: &mut Reader, numbers: &mut [f32; NUMBERS], trainer: &mut Trainer, chance: &mut Chance) {
    for _ in 0..reader.int() {
        let board = Board::read(reader);
        for styles in reader.list(|r| r.list(|r| STYLES[r.size()])) {
            trainer.play(&board, &styles, Learned::of(numbers), chance);
        }
    }
    trainer.update(numbers, reader.thousandths() / 1000.0, reader.thousandths() / 1000.0);
}
