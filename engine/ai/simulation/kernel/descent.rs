//! Turns the slope that games add up into a step: Adam, on inputs made independent of each other.

use crate::basics::*;
use crate::network::*;
use crate::plan::PRICES;

const INPUTS: usize = 2 * HALF;
/// Limits how much faster a rare mix of inputs is learned than a common one.
const RIDGE: f32 = 0.03;
const REFRESH: i32 = 10;

pub type Numbers = Box<[f32; NUMBERS]>;
type Square = Vec<[f32; INPUTS]>;

pub fn zeros() -> Numbers {
    vec![0.0; NUMBERS].try_into().unwrap()
}

/// Many inputs rise and fall together, so plain steps would learn their sum and hardly their differences.
struct Whitener {
    products: Square,
    /// The Cholesky factor of the inputs' correlations, and each input's own size.
    factor: Square,
    sizes: [f32; INPUTS],
}

impl Whitener {
    fn new() -> Whitener {
        let blank = vec![[0.0; INPUTS]; INPUTS];
        Whitener { products: blank.clone(), factor: blank, sizes: [1.0; INPUTS] }
    }

    fn observe(&mut self, rows: &[Layer]) {
        for row in 0..INPUTS {
            for column in 0..=row {
                let product: f32 = (0..HIDDEN).map(|unit| rows[row][unit] * rows[column][unit]).sum();
                self.products[row][column] += 0.003 * (product - self.products[row][column]);
            }
        }
    }

    fn refresh(&mut self) {
        self.sizes = std::array::from_fn(|input| (self.products[input][input] + 1e-9).sqrt());
        for row in 0..INPUTS {
            for column in 0..=row {
                let correlation = self.products[row][column] / (self.sizes[row] * self.sizes[column]);
                let explained: f32 = (0..column).map(|k| self.factor[row][k] * self.factor[column][k]).sum();
                self.factor[row][column] = match row == column {
                    true => (1.0 + RIDGE - explained).at_least(RIDGE).sqrt(),
                    false => (correlation - explained) / self.factor[column][column],
                };
            }
        }
    }

    fn whiten(&self, rows: &mut [Layer]) {
        for row in 0..INPUTS {
            self.solve(
                rows,
                row,
                (0..row).map(|k| (k, self.factor[row][k] * self.sizes[row] / self.sizes[k])),
            );
        }
    }

    fn restore(&self, rows: &mut [Layer]) {
        for row in (0..INPUTS).rev() {
            self.solve(rows, row, (row + 1..INPUTS).map(|k| (k, self.factor[k][row])));
        }
    }

    fn solve(&self, rows: &mut [Layer], row: usize, shares: impl Iterator<Item = (usize, f32)>) {
        let mut rest = rows[row];
        for (other, share) in shares {
            (0..HIDDEN).for_each(|unit| rest[unit] -= share * rows[other][unit]);
        }
        rows[row] = rest.map(|each| each / self.factor[row][row]);
    }
}

pub struct Descent {
    mean: Numbers,
    square: Numbers,
    whiteners: [Whitener; NETWORKS],
    steps: i32,
}

impl Descent {
    pub fn new() -> Descent {
        Descent {
            mean: zeros(),
            square: zeros(),
            whiteners: std::array::from_fn(|_| Whitener::new()),
            steps: 0,
        }
    }

    pub fn step(&mut self, numbers: &mut [f32; NUMBERS], mut slope: Numbers, rate: f32, price_rate: f32) {
        for (whitener, network) in self.whiteners.iter_mut().zip(&mut Learned::of_mut(&mut slope).networks) {
            whitener.observe(network.weights.as_flattened());
            if self.steps % REFRESH == 0 {
                whitener.refresh();
            }
            whitener.whiten(network.weights.as_flattened_mut());
        }
        self.steps += 1;
        let settled = 1.0 - 0.995f32.powi(self.steps);
        for k in 0..NUMBERS {
            self.mean[k] += 0.15 * (slope[k] - self.mean[k]);
            self.square[k] += 0.005 * (slope[k] * slope[k] - self.square[k]);
            if self.square[k] < 1e-20 || self.mean[k].abs() < 1e-20 {
                // Numbers that fade further make the processor crawl.
                (self.mean[k], self.square[k]) = (0.0, self.square[k].at_least(1e-20));
            }
            slope[k] = self.mean[k] / ((self.square[k] / settled).sqrt() + 1e-3);
        }
        for (whitener, network) in self.whiteners.iter().zip(&mut Learned::of_mut(&mut slope).networks) {
            whitener.restore(network.weights.as_flattened_mut());
        }
        // The first steps are short, while the running means know little.
        let care = (self.steps as f32 / 50.0).at_most(1.0);
        for k in 0..NUMBERS {
            let rate = if k < TABLES * PRICES { price_rate * stiffness(k % PRICES) } else { rate };
            numbers[k] += care * rate * slope[k];
        }
    }
}

/// The prices that a plan is most sensitive to move half as far.
pub fn stiffness(price: usize) -> f32 {
    if [0, 5, 10, 14, 19].contains(&price) { 0.5 } else { 1.0 }
}
