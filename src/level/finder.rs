use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use smallvec::SmallVec;

use super::Aabb;

/// Finds, among numbered boxes, those near another box.
#[derive(Debug, Clone, Default)]
pub struct Finder {
    boxes: Vec<(u32, Aabb)>,
    tree: Option<Bvh>,
}

fn to_parry(bounds: Aabb) -> parry2d::bounding_volume::Aabb {
    parry2d::bounding_volume::Aabb::new(bounds.min, bounds.max())
}

impl Finder {
    /// Below this, looking at each box is quicker than a tree.
    const FEW: usize = 24;

    /// The numbers must ascend.
    pub fn new(boxes: impl IntoIterator<Item = (usize, Aabb)>) -> Self {
        let boxes: Vec<_> = boxes.into_iter().map(|(number, bounds)| (number as u32, bounds)).collect();
        let leaves = boxes.iter().map(|(_, bounds)| to_parry(*bounds)).enumerate();
        let tree = (boxes.len() > Self::FEW).then(|| Bvh::from_iter(BvhBuildStrategy::Binned, leaves));
        Self { boxes, tree }
    }

    pub fn is_empty(&self) -> bool {
        self.boxes.is_empty()
    }

    /// The lowest number, `from` or above, whose box overlaps `bounds`.
    #[inline]
    pub fn next(&self, from: usize, bounds: Aabb) -> Option<usize> {
        let fits = |(number, other): &(u32, Aabb)| {
            (*number as usize >= from && other.overlaps(bounds)).then_some(*number as usize)
        };
        match &self.tree {
            Some(tree) => {
                tree.intersect_aabb(&to_parry(bounds)).filter_map(|leaf| fits(&self.boxes[leaf as usize])).min()
            }
            None => self.boxes.iter().find_map(fits),
        }
    }

    /// In ascending order.
    pub fn all(&self, bounds: Aabb) -> impl Iterator<Item = usize> + use<> {
        let mut found = SmallVec::<[usize; 8]>::new();
        self.any(bounds, |number| {
            found.push(number);
            false
        });
        found.sort_unstable();
        found.into_iter()
    }

    /// Whether a test holds for some number whose box overlaps `bounds`. It stops at the first.
    pub fn any(&self, bounds: Aabb, mut test: impl FnMut(usize) -> bool) -> bool {
        let mut holds = |(number, other): &(u32, Aabb)| other.overlaps(bounds) && test(*number as usize);
        match &self.tree {
            Some(tree) => tree.intersect_aabb(&to_parry(bounds)).any(|leaf| holds(&self.boxes[leaf as usize])),
            None => self.boxes.iter().any(holds),
        }
    }
}
