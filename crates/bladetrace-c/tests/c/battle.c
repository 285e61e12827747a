// The battle of examples/battle.rs.
#include "battle.h"

enum { MOST = 10000 };
static BltBodyId bodies[MOST];
static BltFollower* followers[MOST];

int main(int argc, char** argv) {
    EXPECT(argc == 5 && atoi(argv[2]) <= MOST);
    const int fighters = atoi(argv[2]);
    const int frames = atoi(argv[3]);
    const BltBool is_followed = strcmp(argv[4], "followed") == 0;
    BltBaked* squire;
    BltWorld* world;
    OK(blt_baked_from_bytes(bytes, read_file(argv[1]), &squire, NULL));
    OK(blt_world_create(NULL, &world, NULL));
    BltLayer run = blt_baked_layer(squire, "Run");
    BltLayer slash = blt_baked_layer(squire, "Slash");
    run.looped = 1, slash.masks = &(BltMask){"spine", 1}, slash.mask_count = 1, slash.looped = is_followed;

    for (int fighter = 0; fighter < fighters; ++fighter) {
        const BltPose root = root_at(fighter, 0);
        BltBody body = blt_baked_body(squire, (uint64_t)fighter);
        BltLayer first = slash;
        body.at = &root, first.clip_start = phase(fighter);
        OK(blt_world_spawn(world, &body, &bodies[fighter], NULL));
        OK(blt_follower_create(bodies[fighter], &followers[fighter], NULL));
        if (!is_followed) {
            OK(blt_world_play_on(world, bodies[fighter], 0, &run, NULL));
            OK(blt_world_play_on(world, bodies[fighter], 1, &first, NULL));
        }
    }
    BltReport reports[] = {blt_report(0, &run, 0), blt_report(1, &slash, 0)};
    const clock_t start = clock();
    int hits = 0;
    for (int frame = 1; frame <= frames; ++frame) {
        const double end = frame / 60.0;
        for (int fighter = 0; fighter < fighters; ++fighter) {
            const BltPose root = root_at(fighter, frame);
            OK(blt_world_set_root(world, bodies[fighter], &root, NULL));
            if (is_followed) {
                reports[0].time = end, reports[1].time = fmod(end + phase(fighter), slash_seconds);
                OK(blt_follower_report(followers[fighter], world, end, reports, 2, NULL, NULL));
            }
        }
        BltEvent event = blt_default_event();
        do {
            OK(blt_world_next_event(world, end, &event, NULL));
            hits += event.kind == BLT_EVENT_HIT;
            if (event.kind == BLT_EVENT_CLIP_ENDED) {
                OK(blt_world_play_on(world, event.body, 1, &slash, NULL));
            }
        } while (event.kind != BLT_EVENT_NONE);
    }
    print_result(hits, start, frames);
    return 0;
}
