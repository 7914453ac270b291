//! Joins boxes that lie near one another.

use crate::map::Rect;

/// More than this many could not be gone through, so the gap widens until they are fewer.
const MOST_CLUSTERS: usize = 200;

#[derive(Debug)]
pub(super) struct Cluster {
    pub area: Rect,
    /// Indices into the boxes, in no order.
    pub members: Vec<usize>,
}

/// The clusters come in reading order, and lie more than `gap` apart.
pub(super) fn cluster(boxes: impl Iterator<Item = Rect>, mut gap: f64) -> Vec<Cluster> {
    let mut clusters: Vec<Cluster> = Vec::new();
    for (index, area) in boxes.enumerate().filter(|(_, area)| area.size().is_finite()) {
        if let Some(around) = clusters.iter_mut().rfind(|known| known.area.union(area) == known.area) {
            around.members.push(index);
            continue;
        }
        absorb(&mut clusters, Cluster { area, members: vec![index] }, gap);
        while clusters.len() > MOST_CLUSTERS {
            gap = (gap * 1.5).max(1.0);
            for cluster in std::mem::take(&mut clusters) {
                absorb(&mut clusters, cluster, gap);
            }
        }
    }
    clusters.sort_by(|a, b| a.area.min.y.total_cmp(&b.area.min.y).then(a.area.min.x.total_cmp(&b.area.min.x)));
    clusters
}

/// The boxes round those that lie within `gap` of one another.
pub fn merge_areas(areas: Vec<Rect>, gap: f64) -> Vec<Rect> {
    cluster(areas.into_iter(), gap).into_iter().map(|near| near.area).collect()
}

fn absorb(clusters: &mut Vec<Cluster>, mut growing: Cluster, gap: f64) {
    while let Some(near) = clusters.iter().rposition(|other| other.area.meets(growing.area.grown(gap))) {
        let mut other = clusters.swap_remove(near);
        if other.members.len() > growing.members.len() {
            std::mem::swap(&mut other, &mut growing);
        }
        growing.area = growing.area.union(other.area);
        growing.members.append(&mut other.members);
    }
    clusters.push(growing);
}
