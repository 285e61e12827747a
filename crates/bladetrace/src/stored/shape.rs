//! A shape, as it is stored.

use super::codec::{Reader, Stored, Writer, encode};
use super::library::item;
use crate::error::Error;
use crate::math::{Quat, Vec3};
use crate::shape::{Capsule, Compound, Cuboid, Hull, Mesh, Shape, Sphere};

/// In place of a shape that is among the [shared](super::SharedAssets) ones, with its place there.
const SHARED: u8 = 6;

impl Stored for Shape {
    fn write(&self, out: &mut Writer) {
        let place =
            (!out.shared.shapes.is_empty()).then(|| out.shared.shape_table.find(&encode(self)));
        match (place.flatten(), self) {
            (Some(place), _) => out.put(&(SHARED, place)),
            (_, Self::Sphere(own)) => out.put(&(0_u8, own.center(), own.radius())),
            (_, Self::Capsule(own)) => out.put(&(1_u8, own.a(), own.b(), own.radius())),
            (_, Self::Cuboid(own)) => {
                out.put(&(2_u8, own.center(), own.half_extents(), own.rotation()))
            }
            (_, Self::Mesh(own)) => {
                out.put(&(3_u8, own.vertices().to_vec(), own.triangles().to_vec()))
            }
            (_, Self::Hull(own)) => out.put(&(4_u8, own.vertices().to_vec(), own.radius())),
            (_, Self::Compound(own)) => out.put(&(5_u8, own.shapes().to_vec())),
        };
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        read(input, true)
    }
}

/// A compound's shapes have none of their own, so no file can nest them deeply.
fn read(input: &mut Reader, is_whole: bool) -> Result<Shape, Error> {
    Ok(match input.take()? {
        0 => Sphere::new(input.take::<Vec3>()?, input.take()?)?.into(),
        1 => Capsule::new(input.take::<Vec3>()?, input.take::<Vec3>()?, input.take()?)?.into(),
        2 => Cuboid::new(input.take::<Vec3>()?, input.take::<Vec3>()?)?
            .with_rotation(input.take::<Quat>()?)?
            .into(),
        3 => Mesh::new(input.take::<Vec<Vec3>>()?, input.take::<Vec<[u32; 3]>>()?)?.into(),
        4 => Hull::new(input.take::<Vec<Vec3>>()?, input.take()?)?.into(),
        5 if is_whole => Compound::new(input.list(|input| read(input, false))?)?.into(),
        5 => return Err(Error::NotConvex { index: 0 }),
        SHARED => item(&input.shared.shapes, input.take()?)?.clone(),
        _ => return Err(input.garbled()),
    })
}
