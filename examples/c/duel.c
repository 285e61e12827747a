// Two squires attack each other, with hit-stop, until one falls.
//     cc duel.c $(pkg-config --cflags --libs bladetrace) -o duel && ./duel assets/squire.baked
#include <bladetrace.h>
#include <stdio.h>

enum { TICKS_PER_SECOND = 30, SECONDS = 30 };
static BltError error;
static uint8_t file[1 << 26];
#define FAIL(message) return fprintf(stderr, "%s\n", message), 1
#define TRY(call) \
    if ((call) != BLT_OK) FAIL(error.message)

static BltStatus play(BltWorld* world, BltBodyId body, const BltBaked* character, size_t number) {
    const char* moves[] = {"Slash", "Block", "Chop"};
    BltLayer layer = blt_baked_layer(character, moves[number % 3]);
    layer.fade_in = 0.2;
    return blt_world_play_on(world, body, 0, &layer, &error);
}

int main(int argc, char** argv) {
    FILE* stream = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (stream == NULL) FAIL("give the path of squire.baked");
    size_t length = fread(file, 1, sizeof file, stream);
    fclose(stream);
    BltBaked* character = NULL;
    BltWorld* world = NULL;
    TRY(blt_baked_from_bytes(file, length, &character, &error));
    TRY(blt_world_create(NULL, &world, &error));

    const BltPose places[] = {blt_default_pose(), {{0, 0, 1.2}, {0, 1, 0, 0}, {1, 1, 1}}};
    BltBodyId bodies[2];
    size_t clips[] = {0, 1};
    int health[] = {3, 3};
    for (uint64_t owner = 0; owner < 2; ++owner) {
        BltBody body = blt_baked_body(character, owner);
        body.at = &places[owner];
        TRY(blt_world_spawn(world, &body, &bodies[owner], &error));
        TRY(play(world, bodies[owner], character, clips[owner]));
    }
    for (int tick = 1; tick <= SECONDS * TICKS_PER_SECOND && health[0] > 0 && health[1] > 0;) {
        BltEvent event = blt_default_event();
        TRY(blt_world_next_event(world, (double)tick / TICKS_PER_SECOND, &event, &error));
        if (event.kind == BLT_EVENT_NONE) ++tick;
        if (event.kind == BLT_EVENT_CLIP_ENDED)
            TRY(play(world, event.body, character, ++clips[event.weapon.owner]));
        if (event.kind != BLT_EVENT_HIT) continue;
        const int victim = (int)event.target.owner;
        char limb[256];
        TRY(blt_world_collider_name(world, event.target.id, limb, sizeof limb, &length, &error));
        --health[victim];
        printf("%.3f s: fighter %d is hit on the %s, and has %d left\n", event.time, victim, limb,
               health[victim]);
        TRY(blt_world_hit_stop(world, event.weapon.id, 0.06, &error));
    }
    blt_world_destroy(world);
    blt_baked_destroy(character);
}
