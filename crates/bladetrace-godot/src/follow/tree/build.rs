//! Reading a tree's structure.

use std::hash::{DefaultHasher, Hash, Hasher};

use godot::prelude::*;

use super::machine::{Machine, Transition};
use super::{Branch, Kind, Leaf, OneShot, Rig, Space, Tree};

struct Builder<'a> {
    rig: &'a Rig,
    unknown: Vec<String>,
}

impl Tree {
    pub fn new(rig: &Rig) -> Self {
        let mut builder = Builder { rig, unknown: Vec::new() };
        let root = builder.branch(&get!(rig.mixer, "tree_root"), "parameters/", Vec::new());
        Self { root, unknown: builder.unknown }
    }
}

impl Builder<'_> {
    /// `path` is that of the node's parameters, and `inputs` are what a blend tree connects to it.
    fn branch(&mut self, node: &Variant, path: &str, mut inputs: Vec<Branch>) -> Branch {
        let parameter = |name: &str| StringName::from(&format!("{path}{name}"));
        let resource = node.try_to::<Gd<Resource>>().ok();
        let class = resource.as_ref().map(|own| own.get_class().to_string()).unwrap_or_default();
        let kind = match class.trim_start_matches("AnimationNode") {
            "Animation" => Kind::Leaf(Leaf::new(node, parameter("backward"))),
            "Blend2" => Kind::Blend2(parameter("blend_amount")),
            "Blend3" => Kind::Blend3(parameter("blend_amount")),
            "Add2" => Kind::Add2(parameter("add_amount")),
            "Add3" => Kind::Add3(parameter("add_amount")),
            "Sub2" => Kind::Sub2(parameter("sub_amount")),
            "TimeScale" => Kind::TimeScale(parameter("scale")),
            "OneShot" if inputs.len() == 2 => Kind::OneShot(OneShot::new(node, parameter)),
            "Transition" => Kind::Transition(Transition::new(node, parameter)),
            "BlendTree" => {
                let connections = get!(node, "node_connections").to::<VarArray>();
                inputs =
                    self.inputs(node, &Vec::from_iter(connections.iter_shared()), path, "output");
                Kind::Plain
            }
            "StateMachine" => {
                let states = call!(node, "get_node_list").to::<Array<StringName>>();
                let state = |name: StringName| {
                    self.branch(
                        &call!(node, "get_node", name),
                        &format!("{path}{name}/"),
                        Vec::new(),
                    )
                };
                inputs = states.iter_shared().map(state).collect();
                Kind::Machine(Machine::new(
                    node,
                    states.iter_shared().collect(),
                    parameter("playback"),
                ))
            }
            space @ ("BlendSpace1D" | "BlendSpace2D") => {
                let point = |index: i32| {
                    let own = call!(node, "get_blend_point_node", index);
                    self.branch(&own, &format!("{path}{index}/"), Vec::new())
                };
                inputs = (0..call!(node, "get_blend_point_count").to()).map(point).collect();
                Kind::Space(Space::new(node, space.ends_with("2D"), parameter))
            }
            "TimeSeek" | "StartState" | "EndState" => Kind::Plain,
            _ => {
                self.unknown
                    .extend(resource.as_ref().map(|_| path.trim_end_matches('/').to_owned()));
                Kind::Plain
            }
        };
        let mut hasher = DefaultHasher::new();
        path.hash(&mut hasher);
        let is_filtered = resource.is_some() && call!(node, "is_filter_enabled").to();
        Branch {
            id: hasher.finish(),
            kind,
            inputs,
            filter: is_filtered.then(|| self.filter(node)),
            times: ["current_position", "current_delta", "current_length"].map(parameter),
            seen: [0.0; 2],
        }
    }

    /// What is connected to a node of a blend tree. Each connection is a node, its port, and the node that feeds that.
    fn inputs(
        &mut self,
        tree: &Variant,
        connections: &[Variant],
        path: &str,
        name: &str,
    ) -> Vec<Branch> {
        let input = |port: i32| {
            let is_here =
                |own: &&[Variant]| own[0].to_string() == name && own[1].to::<i32>() == port;
            let Some(source) = connections.chunks(3).find(is_here).map(|own| own[2].to_string())
            else {
                return self.branch(&Variant::nil(), path, Vec::new());
            };
            let inputs = self.inputs(tree, connections, path, &source);
            self.branch(&call!(tree, "get_node", source), &format!("{path}{source}/"), inputs)
        };
        (0..call!(call!(tree, "get_node", name), "get_input_count").to()).map(input).collect()
    }

    fn filter(&self, node: &Variant) -> Vec<bool> {
        let mut filter = vec![false; self.rig.skeleton().bones().len()];
        for path in get!(node, "filters").to::<VarArray>().iter_shared() {
            if let Some(bone) = self.rig.bone(&NodePath::from(&path.stringify())) {
                filter[bone] = true;
            }
        }
        filter
    }
}
