#nullable enable
using System;
using static Bladetrace.Native;

namespace Bladetrace
{
    /// <summary>
    /// A weapon to be launched. It flies on a parabola, and spins about its own centre. By default it is spent at its
    /// first hit, block or clash. Start from the constructor or <see cref="Thrown"/>.
    /// </summary>
    public struct Projectile
    {
        /// <summary>Its velocity as it leaves.</summary>
        public Vec3 Velocity;
        /// <summary>Its acceleration; none by default, since no axis is up.</summary>
        public Vec3 Gravity;
        /// <summary>The axis about which it turns in the world, as long as its radians a second.</summary>
        public Vec3 Spin;
        /// <summary>When it leaves; now by default. A time in the past is caught up.</summary>
        public double? At;
        /// <summary>The seconds after which it is spent; 10 by default.</summary>
        public double Lifetime;
        /// <summary>If set, who shoots it. It takes that body's owner, team and view delay.</summary>
        public BodyId By;
        /// <summary>Their times are not read. <see cref="Swing.MaxHits"/> begins as 1, and with 0 it pierces.</summary>
        public Swing Rules;

        readonly Attachment weapon;
        readonly Pose3 from;
        ColliderId thrown;

        /// <summary>A new weapon, which leaves from a pose.</summary>
        public Projectile(Shape shape, in ColliderSettings settings, in Pose3 from, Vec3 velocity, string? name = null) : this(velocity) =>
            (weapon, this.from) = (new Attachment("", shape, settings, name), from);

        Projectile(Vec3 velocity) : this() => (Velocity, Lifetime, Rules.MaxHits) = (velocity, 10, 1);

        /// <summary>A weapon of the world, which leaves from where it is, by its body, and flies as a new collider.</summary>
        public static Projectile Thrown(ColliderId weapon, Vec3 velocity) => new Projectile(velocity) { thrown = weapon };

        internal readonly RawProjectile Lower(Loan loan)
        {
            var raw = Sized<RawProjectile>();
            (raw.thrown, raw.shape, raw.collider, raw.from) = (thrown, loan.Hold(weapon.Shape), weapon.Settings, from);
            (raw.velocity, raw.gravity, raw.spin) = (Velocity, Gravity, Spin);
            (raw.at, raw.lifetime, raw.by, raw.rules) = (At ?? Auto, Lifetime, By, Rules.Lower(loan));
            raw.collider.name = loan.Text(weapon.Name);
            return raw;
        }
    }
}
