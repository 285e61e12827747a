// Runs the code of examples/unreal on seeded random scripts. It must give the hits of the mock's own
// poses at 2,000 fps, each once. The argument is the number of scripts for each frame rate.
#include <random>

#include "engine.hpp"

// The engine's own headers are empty files here, so these must come after the mock.
#include "BladetraceCombat.h"
#include "guide.hpp"

namespace {

const UHitWindow SwordWindow;

// The targets are balls that belong to no fighter, at these angles.
constexpr double Targets[] = {15, 50, 85}, Distance = 80, Radius = 10, BladeRadius = 2, HitStop = 0.08;

UAnimMontage MakeMontage(std::map<double, double> Keys, std::vector<FAnimNotifyEvent> Windows, double In,
                         double Out) {
    const float Length = float(Keys.rbegin()->first);
    return {{{UObject::Montage}, Length, Windows}, {{{{{{UObject::Sequence}, Length, {}}, Keys}}}}, In, Out};
}

// One swing's meeting with one target, on the mesh's clock. A hit must come between the blade's first being
// near the target and its first being well inside, and may come if it only gets near.
struct FMeeting {
    double From, To;
    bool bIsDue = false, bIsHit = false;
};

struct FScript {
    int Rate;
    unsigned Seed;
    std::mt19937 Dice{Seed};
    // The backhand's window overlaps both its blends.
    UAnimMontage Slash = MakeMontage({{0, -20}, {0.25, -30}, {0.55, 110}, {1, -20}},
                                     {{0.25F, 0.55F, &SwordWindow}}, 0.15, 0.2);
    UAnimMontage Backhand = MakeMontage({{0, 110}, {0.2, 110}, {0.55, -10}, {0.7, -10}},
                                        {{0.15F, 0.55F, &SwordWindow}}, 0.2, 0.3);
    UAnimMontage Flinch = MakeMontage({{0, 0}, {0.25, 3}, {0.5, 0}}, {}, 0.1, 0.1);
    USkeletalMeshComponent Mesh = {};
    FAnimMontageInstance* Attack = nullptr;
    // By montage instance: its swing, and how far that has got.
    std::map<int32, std::pair<int, double>> Swings = {};
    std::map<std::pair<int, uint64>, FMeeting> Meetings = {};
    std::vector<BltEvent> Hits = {};
    int SwingCount = 0;
    // A correction is spread over its frame, and after a hit-stop over the next too. Hits may come at any
    // time in those.
    double Clock = 0, LooseFrom = 0, LooseTo = 0;
    bool bWasNear = false;

    double Between(double From, double To) { return From + (To - From) * double(Dice()) / 4294967296.0; }

    void Observe() {
        // In degrees. Between frames, the body knows neither the kinks of a blend nor the flinch.
        const double Margin = 0.3 + 90.0 / Rate, Width = asin((Radius + BladeRadius) / Distance) / Degree,
                     Angle = Mesh.Angle();
        for (const FAnimMontageInstance* Own : Mesh.MontageInstances) {
            if (Own->Montage->bAdditive) continue;
            auto& [Swing, Farthest] = Swings[Own->Id];
            const FAnimNotifyEvent& Window = Own->Montage->Notifies[0];
            const bool bIsNew = Own->Position >= Farthest,
                       bIsCutOff = Own->bInterrupted && Own->BlendLeft + 0.01 < Own->TimeToEnd();
            Farthest = std::max(Farthest, Own->Position);
            const double Depth = std::min(Own->Position - Window.Start, Window.End - Own->Position);
            for (uint64 Target = 0; Target < 3 && !bIsCutOff && Depth > -0.002; ++Target) {
                const double Gap = std::abs(Angle - Targets[Target]) - Width;
                if (Gap > Margin) continue;
                bWasNear = true;
                const bool bIsLoose = Clock <= LooseTo;
                FMeeting& Meeting =
                    Meetings.try_emplace({Swing, Target}, FMeeting{bIsLoose ? LooseFrom : Clock, 0})
                        .first->second;
                if (Meeting.bIsDue) continue;
                Meeting.To = bIsLoose ? LooseTo : Clock;
                Meeting.bIsDue = Gap < -Margin && Depth > 0 && bIsNew && !Own->bInterrupted;
            }
        }
    }

    void Strike() {
        Attack = Mesh.Play(Dice() % 2 ? Slash : Backhand, Between(0.8, 1.3));
        Swings[Attack->Id] = {++SwingCount, 0};
    }

    // What a game might do before a frame.
    void Act() {
        const double Kind = Between(0, 10);
        const bool bIsActive = Attack && !Attack->IsStopped(), bIsWhole = bIsActive && Attack->BlendLeft == 0;
        if (Kind < (bIsActive ? 1 : 6)) {
            Strike();
        } else if (Kind >= 9) {
            Mesh.Play(Flinch, 1);
        } else if (!bIsActive) {
            return;
        } else if (!Attack->bPlaying || Kind < 1.5) {
            Attack->bPlaying = !Attack->bPlaying;
        } else if (Kind < 2) {
            Attack->Stop(0.15, true);
        } else if (Kind < 3) {
            Attack->PlayRate = Between(0.8, 1.3);
        } else if (Kind < 4 && bIsWhole && Attack->Position > 0.3) {
            Attack->Position = 0.02;
            Swings[Attack->Id] = {++SwingCount, 0};
        } else if (!bIsWhole || Attack->Montage != &Slash || Attack->Position > 0.55) {
            return;
        } else if (Kind < 5) {
            Attack->Position += Between(0.15, 0.2);
        } else {
            // What a small correction skips still counts.
            const double To = std::max(Attack->Position + Between(-0.06, 0.06), 0.0);
            LooseFrom = Clock, LooseTo = Clock + 2.5 / Rate;
            for (; Attack->Position < To; Attack->Position += 0.0005) Observe();
            Attack->Position = To;
        }
    }

    void Fail(const char* What, uint64 Target, double Time) const {
        fprintf(stderr, "seed %u at %d fps: %s on target %d at %.4f s\n", Seed, Rate, What, int(Target),
                Time);
        exit(1);
    }

    // Gives the number of hits.
    size_t Run() {
        Flinch.bAdditive = true, Slash.RateScale = 1.1F, Mesh.CustomTimeDilation = float(Between(0.9, 1.1));
        FCombat Combat;
        blt::World& World = Combat.World;
        Combat.OnHit = [&](const BltEvent& Hit) {
            Hits.push_back(Hit);
            return true;
        };
        for (uint64 Target = 0; Target < 3; ++Target) {
            const BltVec3 Center =
                ToBlt(FTransform(Yaw(Targets[Target])).TransformPosition({Distance, 0, 0}));
            Must(World.add(Must(blt::Shape::sphere(Center, Radius)),
                           blt::collider(BLT_ROLE_HURTBOX, BLT_NO_OWNER, Target)));
        }
        FRig Rig{TheMesh};
        Combat.Add(1, &Mesh, Rig);
        Combat.Fighters.Find(1)->AnimRateScale = float(Between(0.8, 1.1));
        const double Pace = double(Combat.Fighters.Find(1)->AnimRateScale) * Mesh.CustomTimeDilation;
        const float Delta = 1.0F / float(Rate);
        // A time of the world's on the body's clock, after so many hits.
        const auto OnClock = [&](double Time, size_t Count) {
            double Held = 0, Until = 0;
            for (size_t i = 0; i < Count; ++i) {
                const double From = std::max(Until, Hits[i].time);
                Until = std::min(Hits[i].time + HitStop, Time), Held += std::max(Until - From, 0.0);
            }
            return Pace * (Time - Held);
        };

        for (int Frame = 0; Frame < 6 * Rate; ++Frame) {
            const double Now = Must(World.time());
            Combat.BeforeActors(Delta);
            const double Seconds = double(Delta) * Mesh.GlobalAnimRateScale * Mesh.CustomTimeDilation;
            // In a hit-stop the mesh is ahead, so what the game does then would come earlier for the body.
            const bool bIsLevel = Seconds > 0 && std::abs(Clock - OnClock(Now, Hits.size())) < 1e-4;
            if (bIsLevel && Now < 4 && Between(0, Rate) < 8) Act();
            if (Attack && Now >= 4) Attack->bPlaying = true;
            bWasNear = false;
            const int Steps = int(ceil(2000 * Seconds));
            for (int Step = 0; Step < Steps; ++Step) {
                Observe();
                Mesh.Advance(Seconds / Steps), Clock += Seconds / Steps;
            }
            // An attack may also begin after the mesh's tick. Near a target, a hit-stop might come before it.
            if (bIsLevel && !bWasNear && Now < 4 && Between(0, Rate) < 0.7) Strike();
            Combat.AfterActors(Delta);
        }
        NEAR(Clock, OnClock(Must(World.time()), Hits.size()), 1e-4);
        const BltBodyId Body = Combat.Fighters.Find(1)->Body;
        Combat.Remove(1);
        EXPECT(!Combat.Fighters.Contains(1) && World.set_rate(Body, 1).status() == BLT_ERROR_STALE_ID);

        for (size_t i = 0; i < Hits.size(); ++i) {
            const double Time = OnClock(Hits[i].time, i);
            const auto Met = std::find_if(Meetings.begin(), Meetings.end(), [&](const auto& Own) {
                return Own.first.second == Hits[i].target.user && !Own.second.bIsHit &&
                       Own.second.From - 0.001 <= Time && Time <= Own.second.To + 0.001;
            });
            if (Met == Meetings.end()) Fail("a false hit", Hits[i].target.user, Time);
            Met->second.bIsHit = true;
        }
        for (const auto& [Key, Meeting] : Meetings) {
            if (Meeting.bIsDue && !Meeting.bIsHit) Fail("a lost hit", Key.second, Meeting.To);
        }
        return Hits.size();
    }
};

}  // namespace

int main(int, char** Arguments) {
    const unsigned Scripts = unsigned(atoi(Arguments[1]));
    for (const int Rate : {30, 60, 240}) {
        size_t Count = 0;
        for (unsigned Seed = 0; Seed < Scripts; ++Seed) Count += FScript{Rate, Seed}.Run();
        printf("Unreal's example at %d fps: %zu hits in %u scripts\n", Rate, Count, Scripts);
        EXPECT(Count > 5 * Scripts);
    }
}
