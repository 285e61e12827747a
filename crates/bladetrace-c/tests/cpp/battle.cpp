// The battle of examples/battle.rs.
#include "../c/battle.h"

#include <bladetrace.hpp>

int main(int count, char** arguments) {
    EXPECT(count == 5);
    const int fighters = atoi(arguments[2]);
    const int frames = atoi(arguments[3]);
    const bool is_followed = std::string(arguments[4]) == "followed";
    const blt::Baked squire = *blt::Baked::from_bytes({bytes, read_file(arguments[1])});
    const blt::Layer run = squire.layer("Run").looped();
    const blt::Layer slash = squire.layer("Slash").mask("spine").looped(is_followed);

    blt::World world = *blt::World::create();
    std::vector<std::pair<BltBodyId, blt::Follower>> all;
    for (int fighter = 0; fighter < fighters; ++fighter) {
        const auto body = *world.spawn(squire.body(all.size()).at(root_at(fighter, 0)));
        all.emplace_back(body, *blt::Follower::create(body));
        EXPECT(is_followed || (world.play_on(body, 0, run) &&
                               world.play_on(body, 1, blt::Layer(slash).clip_start(phase(fighter)))));
    }
    const clock_t start = clock();
    int hits = 0;
    for (int frame = 1; frame <= frames; ++frame) {
        const double end = frame / 60.0;
        int fighter = 0;
        for (auto& [body, follower] : all) {
            EXPECT(world.set_root(body, root_at(fighter, frame)));
            if (is_followed) {
                const blt::Report reports[] = {{0, run, end},
                                               {1, slash, fmod(end + phase(fighter), slash_seconds)}};
                EXPECT(follower.report(world, end, reports));
            }
            ++fighter;
        }
        EXPECT(world.step_reacting(end, [&](const BltEvent& event) {
            hits += event.kind == BLT_EVENT_HIT ? 1 : 0;
            EXPECT(event.kind != BLT_EVENT_CLIP_ENDED || world.play_on(event.body, 1, slash));
        }));
    }
    print_result(hits, start, frames);
}
