// Printing as examples/bout.rs does, and the engines' arrays, for C and C++.
#ifndef SHOW_H
#define SHOW_H

#include "support.h"

static inline void show(const void* value, size_t from, size_t to) {
    for (size_t i = from; i < to; ++i) {
        printf("%02x", ((const uint8_t*)value)[i]);
    }
    puts("");
}

#define SHOW(value) show(&(value), 0, sizeof(value))
#define SHOW_EVENT(event) show(&(event), 4, sizeof(event))
#define SHOW_TOUCH(touch) show(&(touch), 4, sizeof(touch))
#define SHOW_SWING(swing) show(&(swing), 4, 72)

static uint8_t bytes[1 << 22];

static inline void show_hash(size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; ++i) {
        sum = sum * 31 + bytes[i];
    }
    SHOW(sum);
}

static inline size_t read_file(const char* path) {
    FILE* stream = fopen(path, "rb");
    EXPECT(stream != NULL);
    const size_t count = fread(bytes, 1, sizeof bytes, stream);
    fclose(stream);
    return count;
}

typedef struct {
    float poses[2][10];
    double transforms[3][12];  // As Unreal's, with a bone to spare and in another order
    float locals[2][7];
    float matrices[2][17];  // Each behind another number
    float rows[2][12];
} Arrays;

static inline Arrays arrays_at(int frame) {
    const float x = (float)frame / 256;
    const Arrays arrays = {
        {{x, 1.25F, 0, 0, x, 0, 1, 1, 1, 1}, {0, 1.75F, x, 0, 0, x, 1, 1, 1.5F, 1}},
        {{0, 0, x, 1, 0, 1.75, x, NAN, 1, 1.5, 1, NAN}, {NAN}, {0, x, 0, 1, x, 1.25, 0, NAN, 1, 1, 1, NAN}},
        {{x, 1.25F, 0, 0, x, 0, 1}, {0, 1.75F, x, 0, 0, x, 1}},
        {{NAN, 1, 0, 0, 0, x, 1, 0, 0, 0, 0, 1, 0, x, 1.25F, 0, 1},
         {NAN, 1, 0, 0, 0, x, 1, 0, 0, 0, 0, 1, 0, x, 1.75F, 0, 1}},
        {{1, x, 0, x, 0, 1, 0, 1.25F, 0, 0, 1, 0}, {1, x, 0, x, 0, 1, 0, 1.75F, 0, 0, 1, 0}}};
    return arrays;
}

static inline BltBoneLayout layout_at(int frame) {
    static const uint32_t places[] = {2, 0};
    BltBoneLayout layout = blt_default_bone_layout();
    if (frame % 5 == 1) {
        layout.doubles = 1, layout.rotation_offset = 0, layout.offset = 32, layout.scale_offset = 64;
        layout.places = places, layout.place_count = 2;
    } else if (frame % 5 == 2) {
        layout.format = BLT_BONES_LOCAL_POSES, layout.scale_offset = BLT_NONE;
    } else if (frame % 5 == 3) {
        layout.format = BLT_BONES_MATRICES, layout.offset = 4;
    } else if (frame % 5 == 4) {
        layout.format = BLT_BONES_TRANSPOSED_MATRICES;
    }
    return layout;
}

static const double times[] = {0, 0.5};
static const double turns[] = {0, -0.8, 0, 1, 0, 0.8, 0, 1};
static const double steps[] = {0, 1, 0, 0.1, 1.05, 0.2};
static const double sizes[] = {0, 0, 0, 1, 1, 1, 0.1, 0.1, 0.1, 0.2, 0.2, 0.2, 1, 1.1, 1, 0, 0, 0};
static const BltVec3 edge[] = {{0, 0, 0.7}, {0.1, 0.1, 1.2}, {0.1, -0.1, 1.2}, {-0.1, 0, 1.1}};
static const BltVec3 corners[] = {{9, 0, 0}, {-0.5, 0, 0.9}, {-0.5, 4, 0.9}, {-0.3, 2, 0.6}};
static const uint32_t triangles[] = {0, 0, 0, 1, 2, 3};
static const BltWindow notifies[] = {{"café", 0.1, 0.1}, {"open", 0.2, 0.4}};
static const BltPose facing = {{0, 0, 1.2}, {0, 1, 0, 0}, {1, 1, 1}};
static const BltQuat nod = {0.02, 0, 0, 1};
static const BltQuat shake = {0, 0.03, 0, 1};

#endif
