//! Finds which upright boxes overlap without testing every pair.
//!
//! The plane is cut into horizontal strips about as high as the boxes. Each box is listed in every
//! strip that it crosses, from left to right, so it meets only the next few entries of a strip.

use glam::DVec2;

use super::Body;

/// Strip height over mean box height. A mean bounds the entries at three a box, whatever the sizes.
const STRIP_HEIGHT: f64 = 1.0;

/// An upright box. Boxes that share only an edge count as overlapping.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub min: DVec2,
    pub max: DVec2,
}

impl Bounds {
    pub fn around(centre: DVec2, reach: DVec2) -> Self {
        Self { min: centre - reach, max: centre + reach }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }
}

/// The bodies whose boxes `position ± reach` overlap: each pair of indices once, the smaller first,
/// in an order that depends only on the boxes.
pub fn overlapping_pairs(bodies: &[Body], reach: impl Fn(&Body) -> DVec2) -> Vec<[u32; 2]> {
    let boxes: Vec<_> = bodies.iter().map(|body| Bounds::around(body.position, reach(body))).collect();
    overlapping_boxes(&boxes)
}

/// As [`overlapping_pairs`], for boxes that are already made. A box that is not finite meets nothing.
pub fn overlapping_boxes(boxes: &[Bounds]) -> Vec<[u32; 2]> {
    let mut from_left: Vec<u32> = (0..boxes.len() as u32)
        .filter(|&index| (boxes[index as usize].max - boxes[index as usize].min).is_finite())
        .collect();
    from_left.sort_by(|&a, &b| boxes[a as usize].min.x.total_cmp(&boxes[b as usize].min.x));

    let heights = from_left.iter().map(|&index| boxes[index as usize].max.y - boxes[index as usize].min.y);
    let height = (STRIP_HEIGHT * heights.sum::<f64>() / from_left.len() as f64).max(1e-9);
    let strips = |index: u32| {
        let strip = |y: f64| (y / height).floor() as i64;
        strip(boxes[index as usize].min.y)..=strip(boxes[index as usize].max.y)
    };

    // Strips share buckets, so that far-flung boxes cost no memory. Two boxes that overlap span fewer
    // strips than there are buckets, and so meet in a bucket only where they share a strip.
    let longest = from_left.iter().map(|&index| strips(index).count()).max().unwrap_or(0);
    let buckets = (2 * longest + from_left.len()).next_power_of_two();
    let bucket = |strip: i64| strip as usize & (buckets - 1);
    let mut next = vec![0; buckets + 1];
    for strip in from_left.iter().flat_map(|&index| strips(index)) {
        next[bucket(strip) + 1] += 1;
    }
    for index in 0..buckets {
        next[index + 1] += next[index];
    }
    let mut entries = vec![Entry::default(); next[buckets]];
    for &index in &from_left {
        for (crossed, strip) in strips(index).enumerate() {
            entries[next[bucket(strip)]] =
                Entry { bounds: boxes[index as usize], index, lowest: crossed == 0 };
            next[bucket(strip)] += 1;
        }
    }

    let mut pairs = Vec::new();
    let mut start = 0;
    for &end in &next[..buckets] {
        sweep(&entries[start..end], &mut pairs);
        start = end;
    }
    pairs
}

#[derive(Clone, Copy, Default)]
struct Entry {
    bounds: Bounds,
    index: u32,
    /// Whether this is the lowest strip of the box.
    lowest: bool,
}

fn sweep(strip: &[Entry], pairs: &mut Vec<[u32; 2]>) {
    for (place, a) in strip.iter().enumerate() {
        for b in strip[place + 1..].iter().take_while(|b| b.bounds.min.x <= a.bounds.max.x) {
            // A pair belongs to the lowest strip that the two share.
            if (a.lowest || b.lowest) && a.bounds.overlaps(&b.bounds) {
                pairs.push([a.index.min(b.index), a.index.max(b.index)]);
            }
        }
    }
}
