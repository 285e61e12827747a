// The places and the clock of examples/battle.rs, for C and C++.
#ifndef BATTLE_H
#define BATTLE_H

#include <time.h>

#include "show.h"

static const double slash_seconds = 0.8;

static inline double phase(int fighter) { return fighter % 7 / 10.0; }

static inline BltPose root_at(int fighter, int frame) {
    const int column = fighter / 2 % 32;
    const int row = fighter / 2 / 32;
    const double side = fighter % 2;
    const double sway = 0.002 * abs((frame + fighter) % 60 - 30);
    const BltPose pose = {
        {4.0 * column + sway, 0, 4.0 * row + 1.2 * side}, {0, side, 0, 1 - side}, {1, 1, 1}};
    return pose;
}

static inline void print_result(int hits, clock_t start, int frames) {
    printf("%d %.4f\n", hits, 1000 * (double)(clock() - start) / CLOCKS_PER_SEC / frames);
}

#endif
