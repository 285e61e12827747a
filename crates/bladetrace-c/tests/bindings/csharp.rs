//! C# for what cbindgen has parsed: imports, enums, results, and the raw structs behind the wrapper's own.
//!
//! Objects are passed as their `SafeHandle`s, so that none is freed during a call, and ids keep their types.

use cbindgen::Bindings;
use cbindgen::ir::{Documentation, Enum, Function, ItemContainer, Literal, Struct, Type};

/// Where Unity, .NET or the wrapper has taken a name.
const RENAMED: [(&str, &str); 11] = [
    ("Bool", "uint"),
    ("Collider", "ColliderSettings"),
    ("Draw", "Painter"),
    ("Event", "CombatEvent"),
    ("Key", "PoseKey"),
    ("Motion", "KeyedMotion"),
    ("Name", "NotifyName"),
    ("Path", "PathKind"),
    ("Pose", "Pose3"),
    ("Struct", "StructKind"),
    ("Touch", "ProbeTouch"),
];
/// Structs that users read as they are.
const RESULTS: &str = "ClosestPoints Contact Event Explanation LiveSwing Outcome Party Recollection SlotWeight Times Touch";
/// Structs that have constructors or methods, and so are written by hand.
const BY_HAND: &str = "Collider Drawing Error GraphNode Ignored Key LinearColor Move Name Playback Pose Quat Query Rotator TurnKey Vec2 Vec3 WeightKey WorldSettings";
const INTERNAL_ENUMS: &str = "LayerKind ProbeKind Property Struct ValueKind";
/// Arguments that may be null, or are arrays with no count right after them.
const POINTERS: &str = "blt_clip_with_root_motion.up blt_clip_without_root_motion.up blt_first_contacts.outcomes blt_world_change.collider blt_world_set_poses.ids";

fn is_among(list: &str, name: &str) -> bool {
    list.split(' ').any(|own| own == name.trim_start_matches("Blt"))
}

fn pascal(name: &str) -> String {
    let words = name.split('_').filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..].to_lowercase()).collect()
}

fn camel(name: &str) -> String {
    if name == "out" { "value".into() } else { name[..1].to_owned() + &pascal(name)[1..] }
}

/// Each variant's name in C, and in C# without what they all begin with.
fn variants(of: &Enum) -> impl Iterator<Item = (&str, String)> {
    let is_shared = |prefix: &&str| of.variants.iter().all(|own| own.name.starts_with(prefix));
    let first = &of.variants[0].name;
    let prefix = first.rmatch_indices('_').map(|(end, _)| &first[..=end]).find(is_shared).unwrap();
    let short = |name: &str| pascal(name[prefix.len()..].trim_start_matches("ERROR_"));
    of.variants.iter().map(move |own| (&*own.name, short(&own.name)))
}

#[derive(Default)]
struct Items<'a> {
    enums: Vec<&'a Enum>,
    structs: Vec<&'a Struct>,
    objects: Vec<&'a str>,
}

impl Items<'_> {
    fn find_struct(&self, name: &str) -> Option<&Struct> {
        self.structs.iter().copied().find(|own| own.export_name == name)
    }

    fn name(&self, in_c: &str) -> String {
        let name = in_c.trim_start_matches("Blt");
        if self.find_struct(in_c).is_some() && !is_among(RESULTS, name) && !is_among(BY_HAND, name)
        {
            return format!("Raw{name}");
        }
        RENAMED.iter().find(|pair| pair.0 == name).map_or(name, |pair| pair.1).to_owned()
    }

    /// As it lies in memory.
    fn plain(&self, of: &Type) -> String {
        match of {
            Type::Path(path) => self.name(path.name()),
            Type::Primitive(primitive) => match primitive.to_repr_rust() {
                "c_void" => "void",
                "c_char" => "char",
                "u8" => "byte",
                "u16" => "ushort",
                "i32" => "int",
                "u32" => "uint",
                "u64" => "ulong",
                "usize" => "nint",
                "f64" => "double",
                other => panic!("{other} has no C# type yet"),
            }
            .into(),
            Type::Ptr { ty, .. } if self.is_object(ty) || self.plain(ty) == "char" => {
                "IntPtr".into()
            }
            Type::Ptr { ty, .. } => self.plain(ty) + "*",
            other => panic!("{other:?} has no C# type yet"),
        }
    }

    fn is_object(&self, of: &Type) -> bool {
        matches!(of, Type::Path(path) if self.objects.contains(&path.name()))
    }

    fn argument(&self, function: &Function, index: usize) -> String {
        let (own, of) = (&function.args[index], function.path.name());
        let name = own.name.as_deref().unwrap();
        let Type::Ptr { ty, is_const, .. } = &own.ty else {
            return format!("{} {}", self.plain(&own.ty), camel(name));
        };
        let target = self.plain(ty);
        let is_counted =
            function.args.get(index + 1).is_some_and(|next| self.plain(&next.ty) == "nint");
        let is_sized = matches!(&**ty, Type::Path(path) if self.find_struct(path.name()).is_some_and(|own| own.fields[0].name == "size"));
        let passed = match name {
            _ if of.ends_with("_destroy") => "IntPtr".into(),
            _ if self.is_object(ty) => target,
            "buffer" => "void*".into(),
            _ if target == "char" => "byte[]".into(),
            _ if target == "void" || is_counted || is_among(POINTERS, &format!("{of}.{name}")) => {
                target + "*"
            }
            _ if *is_const => format!("in {target}"),
            _ if is_sized || name == "value" => format!("ref {target}"),
            _ => format!("out {target}"),
        };
        format!("{passed} {}", camel(name))
    }

    fn import(&self, function: &Function) -> String {
        let all =
            Vec::from_iter((0..function.args.len()).map(|index| self.argument(function, index)));
        let (name, texts) =
            (function.path.name(), all.iter().filter(|own| own.starts_with("byte[]")));
        assert!(texts.count() <= 1, "`Utf8` has one buffer, but {name} takes several texts");
        format!(
            "        [DllImport(Library, CallingConvention = C)]\n        internal static extern {} {name}({});\n",
            self.plain(&function.ret),
            all.join(", ")
        )
    }

    /// What C# calls something that a comment names.
    fn word(&self, in_c: &str) -> String {
        let variant = self.enums.iter().flat_map(|own| variants(own)).find(|own| own.0 == in_c);
        match (variant, in_c.strip_prefix("blt_world_")) {
            (Some((_, name)), _) => name,
            (_, Some(call)) => format!("World.{}", pascal(call)),
            _ if in_c == "BLT_NONE" => "-1".into(),
            _ => {
                in_c.trim_start_matches("BLT_").split('.').map(pascal).collect::<Vec<_>>().join(".")
            }
        }
    }

    fn summary(&self, comment: &Documentation, indent: &str) -> String {
        let text = comment.doc_comment.concat();
        let parts = text.split(" Start from").next().unwrap().trim().split('`').enumerate();
        let text = String::from_iter(parts.map(|(index, part)| match index % 2 {
            0 => part.to_owned(),
            _ => format!("<c>{}</c>", self.word(part)),
        }));
        if text.is_empty() { text } else { format!("{indent}/// <summary>{text}</summary>\n") }
    }

    fn enumeration(&self, of: &Enum) -> String {
        let values = variants(of).zip(&of.variants).map(|((_, name), own)| {
            let Some(Literal::Expr(value)) = &own.discriminant else {
                panic!("{name} needs a number")
            };
            format!("{}        {name} = {value},\n", self.summary(&own.documentation, "        "))
        });
        let access = if is_among(INTERNAL_ENUMS, &of.export_name) { "" } else { "public " };
        let (summary, name) = (self.summary(&of.documentation, "    "), self.name(&of.export_name));
        format!("{summary}    {access}enum {name}\n    {{\n{}    }}\n", String::from_iter(values))
    }

    fn structure(&self, of: &Struct) -> String {
        let is_result = is_among(RESULTS, &of.export_name);
        let fields = of.fields.iter().map(|field| {
            let (kind, private, public) = (self.plain(&field.ty), camel(&field.name), pascal(&field.name));
            let summary = self.summary(&field.documentation, "        ");
            match &field.ty {
                _ if private == "size" || private == "reserved" => format!("        readonly {kind} {private};\n"),
                _ if !is_result => format!("        internal {kind} {private};\n"),
                Type::Path(path) if path.name() == "BltBool" => format!(
                    "        readonly uint {private};\n{summary}        public bool {public} => {private} != 0;\n"
                ),
                _ if summary.contains("<c>-1</c>") => format!("{summary}        public readonly int {public};\n"),
                _ => format!("{summary}        public readonly {kind} {public};\n"),
            }
        });
        let head = match is_result {
            true => self.summary(&of.documentation, "    ") + "    public readonly",
            false => "    unsafe".into(),
        };
        format!(
            "{head} struct {}\n    {{\n{}    }}\n",
            self.name(&of.export_name),
            String::from_iter(fields)
        )
    }
}

pub fn declarations(bindings: &Bindings) -> String {
    let mut items = Items::default();
    for item in &bindings.items {
        match item {
            ItemContainer::Enum(own) => items.enums.push(own),
            ItemContainer::Struct(own) => items.structs.push(own),
            ItemContainer::OpaqueItem(own) => items.objects.push(&own.export_name),
            _ => {}
        }
    }
    let structs = items.structs.iter().filter(|own| !is_among(BY_HAND, &own.export_name));
    let enums = items.enums.iter().map(|own| items.enumeration(own));
    let types = Vec::from_iter(enums.chain(structs.map(|own| items.structure(own)))).join("\n");
    let imports = String::from_iter(bindings.functions.iter().map(|own| items.import(own)));
    format!(
        "// <auto-generated> From the Rust sources, by `BLESS=1 cargo test -p bladetrace-c`. </auto-generated>
// Any enum may gain values, so pass over those that you are given and do not know.
#pragma warning disable CS0169, CS0649, CS1591 // Only the library touches some fields, and plain ones have no comment.
using System;
using System.Runtime.InteropServices;

namespace Bladetrace
{{
{types}
    static unsafe partial class Native
    {{
{imports}    }}
}}
"
    )
}
