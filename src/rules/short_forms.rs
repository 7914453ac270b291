//! `[layers]`, `[properties]`, `[objects]` and `[behaviours]`, spelt out as rules.

use std::sync::Arc;

use super::{Author, Detail, Given, Kind, Names, Preset, PropertyTest, Rules, Selector, Sort, Test, TextSource, Thing};

/// SunnyLand's names for its slopes, each with its height at the left and right edge.
pub const SLOPES: [(&str, [f64; 2]); 6] = [
    ("0_1", [0.0, 1.0]),
    ("1_0", [1.0, 0.0]),
    ("0_2", [0.0, 0.5]),
    ("2_0", [0.5, 0.0]),
    ("2_1", [0.5, 1.0]),
    ("1_2", [1.0, 0.5]),
];

/// Every rule in force, the weakest first.
pub(super) fn all_things(rules: &Rules) -> Vec<Arc<Thing>> {
    let mut list = Expansion { rules, things: Vec::new() };
    if rules.engine.drawn_shapes {
        list.add(Sort::Cell, list.unless_passable(Test::HasShapes(true)), Kind::Solid);
        list.add(Sort::Object, list.unless_passable(Test::HasShapes(true)), Kind::Solid);
    }
    // A guess that only adds, such as spikes on a layer of walls, must outlast what the layer says.
    let adds_to_cells = |thing: &Thing| thing.author == Author::Guess && thing.is.is_empty();
    list.things.extend(rules.things.iter().filter(|thing| thing.is_convention() && !adds_to_cells(thing)).cloned());
    list.cells();
    list.things.extend(rules.things.iter().filter(|thing| adds_to_cells(thing)).cloned());
    list.collision_shapes();
    list.objects();
    list.tags();
    list.adjustments();
    list.things.extend(rules.things.iter().filter(|thing| !thing.is_convention()).cloned());
    list.things
}

/// The layers on which the conventions hold.
pub(super) fn colliding_layers(rules: &Rules) -> Selector {
    let list = Expansion { rules, things: Vec::new() };
    let mut layers = vec![Selector::from(Test::Layer(rules.layers.colliding.clone()))];
    layers.extend([Kind::Solid, Kind::OneWay, Kind::Ladder, Kind::Hazard].map(|kind| list.layer_of(kind).into()));
    Test::Any(layers).into()
}

pub(super) fn unless_passable(rules: &Rules, test: Test) -> Selector {
    Expansion { rules, things: Vec::new() }.unless_passable(test)
}

struct Expansion<'a> {
    rules: &'a Rules,
    things: Vec<Arc<Thing>>,
}

fn having(names: &Names) -> Test {
    Test::Property(PropertyTest::each_of(names))
}

fn valued(names: &Names, value: &str) -> Test {
    let test = |key: &str| PropertyTest { name: key.to_owned(), value: Some(value.to_owned()) };
    Test::Property(names.keys().map(test).collect())
}

impl Expansion<'_> {
    fn push(&mut self, sort: Sort, mut thing: Thing) {
        thing.selector.0.insert(0, Test::On(vec![sort]));
        self.things.push(Arc::new(Thing { author: Author::Convention, ..thing }));
    }

    fn add(&mut self, sort: Sort, selector: impl Into<Selector>, kind: Kind) {
        self.push(sort, Thing::new(selector, kind));
    }

    /// SunnyLand's engine reads less than others do, and in an order of its own.
    fn is_sunnyland(&self) -> bool {
        self.rules.preset == Preset::Sunnyland
    }

    /// A plain `solid = false` lets things through; `kind = grass` says nothing of `kind=wall`.
    fn passable(&self) -> Test {
        let names = &self.rules.properties;
        let flags = Names(names.solid.0.iter().filter(|entry| !entry.contains('=')).cloned().collect());
        let is_off = Selector::from(valued(&flags, "false")).and(Test::Not(having(&names.solid).into()));
        Test::Any(vec![is_off, having(&names.passable).into()])
    }

    fn unless_passable(&self, test: Test) -> Selector {
        Selector::from(test).and(Test::Not(self.passable().into()))
    }

    fn marked_solid(&self) -> Selector {
        self.unless_passable(having(&self.rules.properties.solid))
    }

    fn layer_of(&self, kind: Kind) -> Test {
        let (layers, properties) = (&self.rules.layers, &self.rules.properties);
        let (layer_names, property_names) = match kind {
            Kind::OneWay => (&layers.one_way, &properties.one_way),
            Kind::Ladder => (&layers.ladder, &properties.ladder),
            Kind::Hazard => (&layers.hazard, &properties.hazard),
            _ => (&layers.solid, &properties.solid),
        };
        let by_name = Test::Layer(layer_names.clone());
        if !self.rules.engine.layer_properties {
            return by_name;
        }
        Test::Any(vec![Test::LayerProperty(PropertyTest::each_of(property_names)).into(), by_name.into()])
    }

    /// An entry may be `class=NAME`, to leave objects' names out of it.
    fn called(&self, entries: &Names) -> Test {
        let mut names = Names::default();
        let mut classes = Names::default();
        for entry in &entries.0 {
            if let Some(class) = entry.strip_prefix("class=") {
                classes.0.push(class.to_owned());
                continue;
            }
            names.0.push(entry.clone());
            if self.rules.engine.class_as_name {
                classes.0.push(entry.clone());
            }
        }
        Test::Any(vec![Test::Name(names).into(), Test::Class(classes).into()])
    }

    fn one_way_objects(&self) -> Test {
        let names = &self.rules.objects.one_way;
        Test::Any(vec![self.called(names).into(), Test::Class(names.clone()).into()])
    }

    fn cells(&mut self) {
        let names = &self.rules.properties;
        self.add(Sort::Cell, self.unless_passable(self.layer_of(Kind::Solid)), Kind::Solid);
        self.add(Sort::Cell, self.marked_solid(), Kind::Solid);
        self.add(Sort::Cell, self.unless_passable(self.layer_of(Kind::OneWay)), Kind::OneWay);
        let mut one_way = Selector::from(having(&names.one_way));
        if self.is_sunnyland() {
            one_way = one_way.and(Test::Not(having(&names.solid).into()));
        }
        self.add(Sort::Cell, one_way, Kind::OneWay);
        for (name, heights) in SLOPES {
            self.push(Sort::Cell, Thing::new(valued(&names.slope, name), Kind::Slope).with(Detail::Heights, heights));
        }
        self.add(Sort::Cell, having(&names.ladder), Kind::Ladder);
        self.add(Sort::Cell, having(&names.hazard), Kind::Hazard);
        self.add(Sort::Cell, self.layer_of(Kind::Ladder), Kind::Ladder);
        self.add(Sort::Cell, self.layer_of(Kind::Hazard), Kind::Hazard);
    }

    fn collision_shapes(&mut self) {
        self.add(Sort::CollisionShape, having(&self.rules.properties.one_way), Kind::OneWay);
        self.add(Sort::CollisionShape, self.one_way_objects(), Kind::OneWay);
        self.add(Sort::CollisionShape, self.passable(), Kind::Nothing);
    }

    fn objects(&mut self) {
        let (objects, names) = (&self.rules.objects, &self.rules.properties);
        for kind in [Kind::Solid, Kind::OneWay] {
            self.add(Sort::Object, self.unless_passable(self.layer_of(kind)), kind);
        }
        for kind in [Kind::Ladder, Kind::Hazard] {
            self.add(Sort::Object, self.layer_of(kind), kind);
        }
        self.add(Sort::Object, self.marked_solid(), Kind::Solid);
        self.add(Sort::Object, self.called(&objects.enemy), Kind::Enemy);
        self.add(Sort::Object, self.called(&objects.item), Kind::Item);
        self.add(Sort::Object, self.called(&objects.win), Kind::Exit);
        self.add(Sort::Object, self.one_way_objects(), Kind::OneWay);
        if !self.is_sunnyland() {
            self.add(Sort::Object, having(&names.one_way), Kind::OneWay);
            self.add(Sort::Object, having(&names.ladder), Kind::Ladder);
        }
        self.add(Sort::Object, self.called(&objects.hazard), Kind::Hazard);
        self.add(Sort::Object, having(&names.hazard), Kind::Hazard);
    }

    fn tags(&mut self) {
        let (objects, tag) = (&self.rules.objects, &self.rules.properties.tag);
        if self.is_sunnyland() {
            // There a solid is only an object whose tag is `solid`, so any other tag undoes it.
            let tagged = Selector::from(valued(tag, "*")).and(Test::Not(valued(tag, "").into()));
            self.add(Sort::Object, tagged.and(Test::Not(self.called(&objects.win).into())), Kind::Nothing);
        }
        for (value, kind) in [
            ("enemy", Kind::Enemy),
            ("item", Kind::Item),
            ("hazard", Kind::Hazard),
            ("solid", Kind::Solid),
            ("win", Kind::Exit),
        ] {
            self.add(Sort::Object, valued(tag, value), kind);
        }
        let next_level = Thing::new(valued(tag, "next_level"), Kind::Exit);
        self.push(Sort::Object, next_level.with(Detail::To, TextSource::Name));
        for spawn in [valued(tag, "player"), self.called(&objects.player)] {
            self.push(Sort::Object, Thing { selector: spawn.into(), also: vec![Kind::Spawn], ..Thing::default() });
        }
    }

    fn adjustments(&mut self) {
        let rules = self.rules;
        self.adjust(&rules.objects.healing, Detail::Heals, 1.0.into());
        self.adjust(&rules.objects.scoring, Detail::Score, true.into());
        for (name, gait) in &rules.behaviours {
            self.adjust(&Names::one(name), Detail::Behaviour, <&str>::from(gait).into());
        }
    }

    fn adjust(&mut self, names: &Names, detail: Detail, given: Given) {
        let thing = Thing { selector: self.called(names).into(), ..Thing::default() };
        self.push(Sort::Object, thing.with(detail, given));
    }
}
