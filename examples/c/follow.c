// A body follows a clip that an engine plays, through a correction and a restart.
//     cc follow.c $(pkg-config --cflags --libs bladetrace) -o follow && ./follow assets/squire.baked
// → a hit at 0.4 s
// → a hit at 1.4 s
#include <bladetrace.h>
#include <stdio.h>

static uint8_t file[1 << 22];
#define TRY(call) \
    if ((call) != BLT_OK) return fprintf(stderr, "%s\n", error.message), 1

int main(int argc, char** argv) {
    FILE* stream = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (stream == NULL) return fputs("give the path of squire.baked\n", stderr), 1;
    const size_t length = fread(file, 1, sizeof file, stream);
    fclose(stream);

    BltError error;
    BltBaked* squire;
    BltWorld* world;
    BltBodyId red;
    BltFollower* follower;
    TRY(blt_baked_from_bytes(file, length, &squire, &error));
    TRY(blt_world_create(NULL, &world, &error));
    BltBody body = blt_baked_body(squire, 1);
    TRY(blt_world_spawn(world, &body, &red, &error));
    body.owner = 2;
    body.at = &(BltPose){{0, 0, 1.2}, {0, 0, 0, 1}, {1, 1, 1}};
    TRY(blt_world_spawn(world, &body, NULL, &error));
    TRY(blt_follower_create(red, &follower, &error));

    const BltLayer chop = blt_baked_layer(squire, "Chop");
    double clip_time = 0;  // In place of the engine's player
    for (int frame = 1; frame <= 60; ++frame) {
        const double end = frame / 30.0;
        double seconds = 0;
        if (frame == 15) clip_time -= 0.05;  // The server corrects it, back over the hit.
        if (frame == 31) clip_time = 0;      // The game starts it again.
        TRY(blt_follower_seconds(follower, world, end, &seconds, &error));
        clip_time += seconds;
        const BltReport report = blt_report(0, &chop, clip_time);
        TRY(blt_follower_report(follower, world, end, &report, 1, NULL, &error));
        BltEvent event = blt_default_event();
        do {
            TRY(blt_world_next_event(world, end, &event, &error));
            if (event.kind == BLT_EVENT_HIT) printf("a hit at %.1f s\n", event.time);
        } while (event.kind != BLT_EVENT_NONE);
    }
    blt_follower_destroy(follower);
    blt_world_destroy(world);
    blt_baked_destroy(squire);
}
