//! Sets as bit masks, seeded chance, and the reader of a request.

pub type Cities = u64;
pub type Links = u128;
pub type Tickets = u128;
pub type Cards = [i32; KINDS];

pub const COLORS: usize = 8;
pub const KINDS: usize = 9;
pub const LOCOMOTIVE: usize = 8;
pub const MOST_CITIES: usize = 64;
pub const MOST_LINKS: usize = 128;
pub const MOST_SEATS: usize = 5;
pub const FAR: f32 = 1e6;

pub struct Members(u64, u64);

impl Iterator for Members {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        if self.0 != 0 {
            let member = self.0.trailing_zeros();
            self.0 &= self.0 - 1;
            Some(member as usize)
        } else if self.1 != 0 {
            let member = self.1.trailing_zeros();
            self.1 &= self.1 - 1;
            Some(64 + member as usize)
        } else {
            None
        }
    }
}

#[inline]
pub fn members(set: impl Into<u128>) -> Members {
    let set = set.into();
    Members(set as u64, (set >> 64) as u64)
}

static BITS: [u128; 128] = {
    let (mut bits, mut index) = ([0; 128], 0);
    while index < 128 {
        bits[index] = 1 << index;
        index += 1;
    }
    bits
};

/// From a table, as WebAssembly has no instruction for so wide a shift.
#[inline]
pub fn bit(member: usize) -> u128 {
    BITS[member & 127]
}

#[inline]
pub fn has(set: u128, member: usize) -> bool {
    set & bit(member) != 0
}

#[inline]
pub fn flag(condition: bool) -> f32 {
    condition as u8 as f32
}

/// `f32::min` and `max` without their care for NaN, which makes them calls in WebAssembly.
pub trait Bounded {
    fn at_most(self, limit: f32) -> f32;
    fn at_least(self, limit: f32) -> f32;
}

impl Bounded for f32 {
    #[inline]
    fn at_most(self, limit: f32) -> f32 {
        if self > limit { limit } else { self }
    }

    #[inline]
    fn at_least(self, limit: f32) -> f32 {
        if self < limit { limit } else { self }
    }
}

pub fn logistic(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

/// SplitMix64.
#[derive(Clone, Copy, Default)]
pub struct Chance(pub u64);

impl Chance {
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e3779b97f4a7c15);
        let mut z = self.0;
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58476d1ce4e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d049bb133111eb);
        z ^ (z >> 31)
    }

    pub fn fork(&mut self) -> Chance {
        Chance(self.bits())
    }

    /// A stream for one purpose, the same however much was drawn for others. Two lines of play then share
    /// their luck, and differ less by it.
    pub fn about(&self, purpose: usize) -> Chance {
        Chance(self.0 ^ (purpose as u64).wrapping_mul(0xd1342543de82ef95))
    }

    pub fn below(&mut self, size: usize) -> usize {
        (((self.bits() >> 32) * size as u64) >> 32) as usize
    }

    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 40) as u32 as f32 / (1 << 24) as f32
    }

    pub fn member(&mut self, set: u128) -> Option<usize> {
        members(set).nth(self.below(set.count_ones() as usize))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// The numbers that encoding.py wrote, in order.
pub struct Reader<'a>(pub std::slice::Iter<'a, i32>);

impl Reader<'_> {
    pub fn int(&mut self) -> i32 {
        *self.0.next().unwrap()
    }

    pub fn size(&mut self) -> usize {
        self.int() as usize
    }

    pub fn yes(&mut self) -> bool {
        self.int() != 0
    }

    pub fn thousandths(&mut self) -> f32 {
        self.int() as f32 / 1000.0
    }

    pub fn cards(&mut self) -> Cards {
        std::array::from_fn(|_| self.int())
    }

    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.int()).map(|_| item(self)).collect()
    }

    pub fn set(&mut self) -> u128 {
        (0..self.int()).fold(0, |set, _| set | bit(self.size()))
    }
}
