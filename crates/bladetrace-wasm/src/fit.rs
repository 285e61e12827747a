//! The shape fitter, which is a module of its own for the three.js adapter.

use bladetrace::{Affine, Capsule, Compound, Shape, Vec3};
use bladetrace_fit::{Anatomy, Surface};

use crate::call::{Answer, Call, Fault, answer};
use crate::geometry::{ShapeData, points, triangles};

/// Its vertices and its triangles.
type Mesh = (Vec<f64>, Vec<u32>);
/// Its parent, and its matrix in model space at rest.
type Bone = (Option<usize>, [f64; 16]);

pub fn call(call: &Call) -> Answer {
    let shape = |capsule: Capsule| ShapeData::of(&capsule.into());
    match call.name {
        "blade" => {
            let (mesh,): (Mesh,) = call.arguments()?;
            answer(surface(&mesh)?.blade().map(shape).transpose()?)
        }
        "weapon" | "shield" => {
            let (mesh,): (Mesh,) = call.arguments()?;
            let fit =
                if call.name == "weapon" { bladetrace_fit::weapon } else { bladetrace_fit::shield };
            let Some(fit) = fit(&surface(&mesh)?, Affine::IDENTITY) else { return answer(()) };
            answer(ShapeData::of(&match <[Shape; 1]>::try_from(fit.shapes) {
                Ok([shape]) => shape,
                Err(shapes) => Compound::new(shapes)?.into(),
            })?)
        }
        "hurtboxes" => {
            let (bones, mesh, movers): (Vec<Bone>, Mesh, Vec<u32>) = call.arguments()?;
            let mut anatomy =
                Anatomy::new(bones.iter().map(|(parent, rest)| (*parent, affine(rest))));
            let mover =
                |vertex: usize| movers.get(vertex).map_or(usize::MAX, |&bone| bone as usize);
            anatomy.add_flesh(&surface(&mesh)?, mover);
            let limbs = anatomy.limbs([]);
            let capsules = limbs.iter().flat_map(|limb| {
                limb.capsules().map(move |capsule| Ok((limb.node, shape(capsule)?)))
            });
            answer(capsules.collect::<Result<Vec<_>, Fault>>()?)
        }
        _ => call.unknown(),
    }
}

fn surface((vertices, indices): &Mesh) -> Result<Surface, Fault> {
    Ok(Surface::new(points(vertices)?, triangles(indices)?))
}

fn affine(matrix: &[f64; 16]) -> Affine {
    let [x, y, z, position] =
        [0, 4, 8, 12].map(|i| Vec3::new(matrix[i], matrix[i + 1], matrix[i + 2]));
    Affine { axes: [x, y, z], position }
}
