//! Small neural networks with one hidden layer, and everything that training changes.

use crate::basics::*;
use crate::game::Game;
use crate::plan::{PRICES, Prices};

/// The inputs come in two halves: one about the position, and one about a move or the rival.
pub const HALF: usize = 48;
pub const HIDDEN: usize = 64;
pub type Inputs = [f32; HALF];
pub type Layer = [f32; HIDDEN];

pub const DRAWING: usize = 0;
pub const BUILDING: usize = 1;
pub const TICKETS: usize = 2;
pub const MARGIN: usize = 3;
pub const WINNING: usize = 4;
/// What a draw of tickets gains over the best other move.
pub const VENTURE: usize = 5;
pub const NETWORKS: usize = 6;
pub const TABLES: usize = 4;
pub const NUMBERS: usize = size_of::<Learned>() / size_of::<f32>();

#[repr(C)]
pub struct Network {
    pub weights: [[Layer; HALF]; 2],
    pub output: Layer,
}

#[repr(C)]
pub struct Learned {
    /// The logarithms of the prices: for each kind of table.
    pub prices: [[f32; PRICES]; TABLES],
    pub networks: [Network; NETWORKS],
}

/// Which prices a game is played by: learned.py's `TABLES` names them.
pub fn kind_of_table(game: &Game) -> usize {
    match game.size {
        _ if game.board.shortness() > 0.4 => 2,
        3.. => 1,
        _ if game.board.rules.most_tickets > game.board.rules.race() => 3,
        _ => 0,
    }
}

impl Learned {
    pub fn prices_for(&self, game: &Game) -> Prices {
        Prices::new(self.prices[kind_of_table(game)].map(f32::exp))
    }

    pub fn of(numbers: &[f32; NUMBERS]) -> &Learned {
        // It is nothing but floats in a row.
        unsafe { &*numbers.as_ptr().cast() }
    }

    pub fn of_mut(numbers: &mut [f32; NUMBERS]) -> &mut Learned {
        unsafe { &mut *numbers.as_mut_ptr().cast() }
    }
}

pub fn inputs<const N: usize>(given: [f32; N]) -> Inputs {
    const { assert!(N <= HALF) };
    let mut all = [0.0; HALF];
    all[..N].copy_from_slice(&given);
    all
}

fn in_use(inputs: &Inputs) -> u64 {
    (0..HALF).fold(0, |set, index| set | ((inputs[index] != 0.0) as u64) << index)
}

impl Network {
    /// `layer` with one half of the inputs added.
    pub fn add(&self, mut layer: Layer, half: usize, inputs: &Inputs) -> Layer {
        for index in members(in_use(inputs)) {
            let (input, weights) = (inputs[index], &self.weights[half][index]);
            (0..HIDDEN).for_each(|unit| layer[unit] += input * weights[unit]);
        }
        layer
    }

    pub fn start(&self, position: &Inputs) -> Layer {
        self.add([0.0; HIDDEN], 0, position)
    }

    pub fn answer(&self, layer: &Layer) -> f32 {
        let mut sums = [0.0; 16];
        for (units, weights) in layer.chunks_exact(16).zip(self.output.chunks_exact(16)) {
            (0..16).for_each(|lane| sums[lane] += units[lane].at_least(0.0) * weights[lane]);
        }
        sums.iter().sum()
    }

    /// Adds to `slope` how the output weights would raise the answer by `push`; gives the same for `layer`.
    pub fn back(&self, layer: &Layer, push: f32, slope: &mut Network) -> Layer {
        (0..HIDDEN).for_each(|unit| slope.output[unit] += push * layer[unit].at_least(0.0));
        std::array::from_fn(|unit| if layer[unit] > 0.0 { push * self.output[unit] } else { 0.0 })
    }

    pub fn accumulate(&mut self, half: usize, inputs: &Inputs, pushes: &Layer) {
        for index in members(in_use(inputs)) {
            let (input, weights) = (inputs[index], &mut self.weights[half][index]);
            (0..HIDDEN).for_each(|unit| weights[unit] += input * pushes[unit]);
        }
    }
}
