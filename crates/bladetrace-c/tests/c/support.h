// What the C and C++ test programs share.
#ifndef SUPPORT_H
#define SUPPORT_H

#include <bladetrace.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static inline void expect_at(BltBool holds, const char* what, const char* file, int line) {
    if (holds == 0) {
        fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
        exit(1);
    }
}

#define EXPECT(condition) expect_at((condition) ? 1U : 0U, #condition, __FILE__, __LINE__)
#define NEAR(value, expected, slack) EXPECT(fabs((value) - (expected)) <= (slack))
#define OK(call) EXPECT((call) == BLT_OK)

// `turn` is the tangent of half the yaw. The blade's own Z points away from the knight.
static inline BltPose hand(double turn) {
    const double arm = 80 / (1 + turn * turn);
    const BltPose pose = {{arm * (1 - turn * turn), arm * 2 * turn, 120}, {-turn, 1, turn, 1}, {1, 1, 1}};
    return pose;
}

static inline BltPose at(double x, double y, double z) {
    const BltPose pose = {{x, y, z}, {0, 0, 0, 1}, {1, 1, 1}};
    return pose;
}

static inline void print_words(const void* words, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        uint64_t word = 0;
        memcpy(&word, (const char*)words + i * sizeof word, sizeof word);
        printf("%" PRIx64 " ", word);
    }
}

// As examples/reference.rs prints it.
static inline void print_event(const BltEvent* event) {
    const BltContact* contact = &event->contact;
    printf("%x %x ", event->kind, event->reason);
    print_words(&event->time, 1);
    printf("%" PRIx64 " %" PRIx64 " ", event->swing, event->swing_user);
    print_words(&event->weapon, 3);
    if (event->target.id != 0) {
        const BltVec3 vectors[] = {contact->point, contact->normal, contact->relative_velocity};
        const double numbers[] = {contact->closing_speed, contact->along, contact->depth};
        print_words(&event->target, 3);
        print_words(vectors, 9);
        print_words(numbers, 3);
        printf("%x ", contact->started_inside);
    }
    puts("");
}

#endif
