use glam::Vec4;
use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use smallvec::SmallVec;

use super::{Aabb, to_parry};

/// Finds, among numbered boxes, those near another box.
#[derive(Debug, Clone, Default)]
pub struct BoxIndex {
    /// Each with its near corner and the negative of its far one, so that an overlap is one comparison.
    boxes: Vec<(u32, Vec4)>,
    tree: Option<Bvh>,
}

fn parry_box(bounds: Aabb) -> parry2d::bounding_volume::Aabb {
    parry2d::bounding_volume::Aabb::new(to_parry(bounds.min), to_parry(bounds.max()))
}

impl BoxIndex {
    /// Up to this, looking at each box is quicker than a tree.
    const FEW: usize = u32::BITS as usize;

    /// The numbers must ascend.
    pub fn new(boxes: impl IntoIterator<Item = (usize, Aabb)>) -> Self {
        let boxes: Vec<_> = boxes.into_iter().map(|(number, bounds)| (number as u32, bounds)).collect();
        let leaves = boxes.iter().map(|(_, bounds)| parry_box(*bounds)).enumerate();
        let tree = (boxes.len() > Self::FEW).then(|| Bvh::from_iter(BvhBuildStrategy::Binned, leaves));
        let edges = |(number, bounds): (u32, Aabb)| (number, Vec4::from((bounds.min, -bounds.max())));
        Self { boxes: boxes.into_iter().map(edges).collect(), tree }
    }

    pub fn is_empty(&self) -> bool {
        self.boxes.is_empty()
    }

    /// The lowest number, `from` or above, whose box overlaps `bounds`.
    #[inline]
    pub fn next(&self, from: usize, bounds: Aabb) -> Option<usize> {
        let mut lowest: Option<usize> = None;
        self.any(bounds, |number| {
            if number >= from && lowest.is_none_or(|lowest| number < lowest) {
                lowest = Some(number);
            }
            false
        });
        lowest
    }

    /// In ascending order.
    pub fn all(&self, bounds: Aabb) -> impl Iterator<Item = usize> + use<> {
        let mut found = SmallVec::<usize, 8>::new();
        self.any(bounds, |number| {
            found.push(number);
            false
        });
        found.sort_unstable();
        found.into_iter()
    }

    /// Whether a test holds for some number whose box overlaps `bounds`. It stops at the first.
    #[inline]
    pub fn any(&self, bounds: Aabb, mut test: impl FnMut(usize) -> bool) -> bool {
        let limits = Vec4::from((bounds.max(), -bounds.min));
        let overlaps = |(_, edges): &(u32, Vec4)| edges.cmplt(limits).all();
        if let Some(tree) = &self.tree {
            let bounds = parry_box(bounds);
            let leaves = tree.intersect_aabb(&bounds).map(|leaf| &self.boxes[leaf as usize]);
            return leaves.filter(|leaf| overlaps(leaf)).any(|(number, _)| test(*number as usize));
        }
        // A bit for each box, so that the scan has no branch and no call in it.
        let mut hits = self.boxes.iter().rev().fold(0u32, |hits, one| hits << 1 | u32::from(overlaps(one)));
        while let Some(place) = hits.lowest_one() {
            if test(self.boxes[place as usize].0 as usize) {
                return true;
            }
            hits &= hits - 1;
        }
        false
    }
}
