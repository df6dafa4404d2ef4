// What is sewn on each garment. person_top.glsl paints the edges that these follow.
#include "people/overlay.h"
#include "people/tailor.h"

typedef struct trimming {
    throng_body_part part;
    throng_overlay overlay;
} trimming;

#define SELF THRONG_PIECE_SELF
// An upright oblong, between two places across and two heights.
#define OBLONG(left, right, low, high, lift)                                                       \
    {                                                                                              \
        {{left, low}, {right, low}, {lift, lift}}, {                                               \
            {left, high}, {right, high}, { lift, lift }                                            \
        }                                                                                          \
    }
#define TIE_KNOT                                                                                   \
    {                                                                                              \
        OVERLAY_FRONT, THRONG_PIECE_ACCENT, false, 0, {                                            \
            {{-7, 1450}, {7, 1450}, {8, 8}}, {                                                     \
                {-15, 1478}, {15, 1478}, { 10, 10 }                                                \
            }                                                                                      \
        }                                                                                          \
    }

// Most garments are thinned from level 0 for level 1, and keep what trimmings are worth keeping.
// clang-format off
static const trimming trimmings[] = {
    {THRONG_TOP_BLAZER, {OVERLAY_FRONT, SELF, true, 0,
        {{{1, 1130}, {5, 1128}, {1, 1}}, {{22, 1258}, {66, 1258}, {7, 4}},
         {{44, 1385}, {112, 1388}, {8, 4}}, {{48, 1408}, {84, 1406}, {8, 4}}}}},
    {THRONG_TOP_BLAZER, {OVERLAY_FRONT, SELF, true, 0,
        {{{48, 1409}, {107, 1413}, {8, 4}}, {{57, 1462}, {92, 1462}, {8, 4}}}}},
    {THRONG_TOP_BLAZER, {OVERLAY_TORSO, SELF, true, 0, OBLONG(34, 72, 955, 995, 4)}},
    {THRONG_TOP_BLAZER, {OVERLAY_FRONT, SELF, false, 0,
        {{{92, 1285}, {146, 1291}, {3, 3}}, {{92, 1303}, {146, 1309}, {3, 3}}}}},
    {THRONG_EXTRA_SUIT_TIE, TIE_KNOT},
    {THRONG_EXTRA_SUIT_TIE, {OVERLAY_FRONT, THRONG_PIECE_ACCENT, false, 0,
        {{{-3, 1150}, {3, 1150}, {1, 1}}, {{-25, 1285}, {25, 1285}, {3, 3}},
         {{-19, 1400}, {19, 1400}, {6, 6}}, {{-7, 1452}, {7, 1452}, {5, 5}}}}},
    {THRONG_EXTRA_TIE, TIE_KNOT},
    {THRONG_EXTRA_TIE, {OVERLAY_FRONT, THRONG_PIECE_ACCENT, false, 0,
        {{{-2, 1045}, {2, 1045}, {6, 6}}, {{-34, 1085}, {34, 1085}, {6, 6}},
         {{-19, 1400}, {19, 1400}, {6, 6}}, {{-7, 1452}, {7, 1452}, {5, 5}}}}},

    {THRONG_TOP_COAT, {OVERLAY_FRONT, SELF, true, 1,
        {{{1, 1130}, {8, 1126}, {2, 2}}, {{22, 1258}, {84, 1255}, {9, 6}},
         {{41, 1368}, {138, 1366}, {10, 6}}, {{46, 1398}, {92, 1392}, {10, 6}}}}},
    {THRONG_TOP_COAT, {OVERLAY_FRONT, SELF, true, 1,
        {{{46, 1399}, {130, 1398}, {10, 6}}, {{57, 1462}, {104, 1460}, {10, 6}}}}},
    {THRONG_TOP_COAT, {OVERLAY_TORSO, SELF, true, 1,
        {{{36, 950}, {76, 935}, {6, 6}}, {{36, 998}, {76, 983}, {4, 4}}}}},
    {THRONG_TOP_COAT, {OVERLAY_BACK, SELF, false, 1, OBLONG(-105, 105, 1060, 1105, 5)}},

    {THRONG_TOP_SHIRT, {OVERLAY_FRONT, SELF, false, 0, OBLONG(54, 124, 1255, 1335, 2)}},
    {THRONG_TOP_LOOSE_SHIRT, {OVERLAY_FRONT, SELF, true, 0, OBLONG(50, 126, 1240, 1318, 2)}},
    {THRONG_TOP_LOOSE_SHIRT, {OVERLAY_FRONT, SELF, true, 0, OBLONG(48, 128, 1310, 1340, 5)}},
    {THRONG_TOP_HOODIE, {OVERLAY_FRONT, SELF, false, 0,
        {{{-132, 975}, {132, 975}, {4, 4}}, {{-132, 1020}, {132, 1020}, {8, 8}},
         {{-84, 1125}, {84, 1125}, {4, 4}}}}},
    {THRONG_TOP_HOODIE, {OVERLAY_FRONT, THRONG_PIECE_CORD, true, 0,
        {{{30, 1290}, {35, 1290}, {4, 4}}, {{32, 1380}, {37, 1380}, {4, 4}},
         {{22, 1462}, {27, 1462}, {7, 7}}}}},
    {THRONG_TOP_CARDIGAN, {OVERLAY_TORSO, SELF, true, 0, OBLONG(36, 70, 940, 1040, 4)}},
    {THRONG_TOP_ANORAK, {OVERLAY_TORSO, SELF, true, 0, OBLONG(32, 72, 915, 1030, 9)}},
    {THRONG_TOP_ANORAK, {OVERLAY_TORSO, SELF, true, 0,
        {{{31, 1012}, {73, 1012}, {14, 14}}, {{31, 1050}, {73, 1050}, {6, 6}}}}},
    {THRONG_TOP_JACKET, {OVERLAY_FRONT, SELF, true, 0, OBLONG(74, 146, 1235, 1312, 4)}},
    {THRONG_TOP_JACKET, {OVERLAY_FRONT, SELF, true, 0, OBLONG(72, 148, 1300, 1334, 8)}},
    {THRONG_TOP_DRESS, {OVERLAY_TORSO, THRONG_PIECE_ACCENT, false, 1,
        OBLONG(-180, 180, 1082, 1118, 4)}},

    // The rolled edge of the upper cloth, and its end, which is thrown over the left shoulder.
    {THRONG_TOP_IHRAM, {OVERLAY_FRONT, SELF, false, 1,
        {{{-160, 1246}, {-160, 1190}, {3, 2}}, {{-70, 1350}, {-40, 1295}, {13, 3}},
         {{30, 1462}, {70, 1410}, {14, 4}}, {{66, 1494}, {120, 1465}, {10, 4}}}}},
    {THRONG_TOP_IHRAM, {OVERLAY_BACK, SELF, false, 1,
        {{{-160, 1246}, {-160, 1190}, {3, 2}}, {{-70, 1350}, {-40, 1295}, {13, 3}},
         {{30, 1464}, {70, 1410}, {14, 4}}, {{62, 1498}, {120, 1465}, {10, 4}}}}},
    {THRONG_TOP_IHRAM, {OVERLAY_BACK, SELF, false, 1,
        {{{10, 1010}, {140, 960}, {12, 10}}, {{40, 1300}, {150, 1300}, {9, 8}},
         {{80, 1470}, {145, 1450}, {7, 5}}}}},

    {THRONG_BOTTOM_CARGO, {OVERLAY_LEG, SELF, true, 0, OBLONG(48, 122, 585, 715, 13)}},
    {THRONG_BOTTOM_CARGO, {OVERLAY_LEG, SELF, true, 0,
        {{{46, 695}, {124, 695}, {18, 18}}, {{46, 738}, {124, 738}, {7, 7}}}}},
    {THRONG_EXTRA_BELT, {OVERLAY_TORSO, THRONG_PIECE_LEATHER, false, 0,
        OBLONG(-180, 180, 982, 1016, 5)}},
    {THRONG_EXTRA_BELT, {OVERLAY_FRONT, THRONG_PIECE_METAL, false, 0, OBLONG(-20, 20, 980, 1016, 8)}},
};
// clang-format on

throng_body_part throng_host_of(throng_body_part part) {
    switch (part) {
    case THRONG_EXTRA_TIE: return THRONG_TOP_SHIRT;
    case THRONG_EXTRA_SUIT_TIE: return THRONG_TOP_BLAZER;
    case THRONG_EXTRA_BELT: return THRONG_BOTTOM_TROUSERS;
    default: return part;
    }
}

bool throng_has_trimmings(throng_body_part part, uint32_t level) {
    for (const trimming *t = trimmings; t < trimmings + COUNT_OF(trimmings); t++)
        if (t->part == part && level <= t->overlay.last_level) return true;
    return false;
}

void throng_model_trimmings(throng_modeller *model, throng_body_part part) {
    uint32_t face_count = model->draft.face_count;
    for (const trimming *t = trimmings; t < trimmings + COUNT_OF(trimmings); t++)
        if (t->part == part) throng_model_overlay(model, &t->overlay, face_count);
}
