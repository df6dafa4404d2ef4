// What somebody with a state machine can sense and paint. This text is C, OpenCL C, CUDA and GLSL:
// kernels/machine.h and the generated shaders each define the marks in capitals. It has only whole
// numbers, and so the same bits everywhere. Numbers that designers see are in thousandths, lengths
// in 2^-13 m, and times in milliseconds.
#ifndef THRONG_KERNELS_SENSES_H
#define THRONG_KERNELS_SENSES_H

// What somebody's own brushes add to a cell. People neither sense nor follow their own paint.
SENSE int32_t own_paint(throng_scope s, int32_t who, int32_t map, int32_t column, int32_t row);

SENSE int32_t size_of(int32_t n) { return n < 0 ? -n : n; }
SENSE int32_t held_to(int32_t n, int32_t low, int32_t high) {
    return n < low ? low : n > high ? high : n;
}
// GLSL does not say how negative quotients round.
SENSE int32_t divided(int32_t n, int32_t by) { return n < 0 ? -(-n / by) : n / by; }
SENSE bool is_between(int32_t n, int32_t low, int32_t high) { return n >= low && n <= high; }

// ---- Luck and time ----

SENSE uint32_t scrambled(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x85ebca6bU;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
    return bits ^ bits >> 16;
}

// 30 random bits, which depend only on the seed, the person, a moment and a purpose.
SENSE int32_t luck_of(throng_scope s, int32_t who, uint32_t moment, int32_t purpose) {
    uint32_t bits = scrambled(OF(actors)[who].serial ^ OF(beat).seed_low);
    bits = scrambled((bits + moment) ^ OF(beat).seed_high);
    return SIGNED(scrambled(bits + UNSIGNED(purpose) * 0x9e3779b9U) >> 2);
}

// Evenly from `low` to `high`.
SENSE int32_t drawn(int32_t luck, int32_t low, int32_t high) {
    int32_t part = luck >> 18, range = high - low + 1;
    return low + (range >> 12) * part + ((range & 4095) * part >> 12);
}

// The clock when they entered the state that has this timer.
SENSE uint32_t entered_at(throng_scope s, int32_t who, int32_t timer) {
    return UNSIGNED(OF(minds)[OF(actors)[who].mind + timer]);
}

SENSE int32_t time_since(throng_scope s, uint32_t moment) {
    uint32_t time = OF(beat).clock - moment;
    return time > 0x7fffffffU ? 0x7fffffff : SIGNED(time);
}

// `rate` is the chance in a millisecond, times 2^30.
SENSE bool happens(throng_scope s, int32_t who, int32_t purpose, int32_t rate) {
    return UNSIGNED(luck_of(s, who, OF(beat).clock, purpose)) / OF(beat).step < UNSIGNED(rate);
}

// True once in every `period`, at a moment that differs from person to person.
SENSE bool is_due(throng_scope s, int32_t who, uint32_t period) {
    return (OF(beat).clock + OF(actors)[who].serial * 7919U) % period < OF(beat).step;
}

// ---- Neighbours ----

SENSE int32_t state_in(uint32_t states, int32_t layer) {
    return SIGNED(states >> 8 * layer & 255U);
}

// The buckets repeat across the plane, so their number does not depend on the size of the place.
// They come in pairs: the second is for those in a state that is counted, and the first for the
// rest.
SENSE int32_t bucket_at(throng_scope s, int32_t column, int32_t row) {
    int32_t last = (1 << OF(beat).bucket_bits) - 1;
    return 2 * ((row & last) << OF(beat).bucket_bits | (column & last));
}

SENSE void enlist(throng_scope s, int32_t who, int32_t counted) {
    int32_t shift = OF(beat).bucket_shift;
    int32_t bucket = bucket_at(s, OF(actors)[who].x >> shift, OF(actors)[who].y >> shift);
    OF(actors)[who].next = EXCHANGE(OF(buckets)[bucket + counted], UNSIGNED(who + 1));
}

// How many others are within `radius`: anybody if `layer` is -1, or else those with the same
// machine and a state from `first` to `last`. It stops at `enough`, which bounds the work in a
// heap.
SENSE int32_t count_near(throng_scope s, int32_t who, int32_t radius, int32_t layer, int32_t first,
                         int32_t last, int32_t enough) {
    int32_t x = OF(actors)[who].x, y = OF(actors)[who].y, shift = OF(beat).bucket_shift;
    int32_t most = (radius >> 5) * (radius >> 5), count = 0;
    for (int32_t list = layer < 0 ? 0 : 1; list < 2; list++)
        for (int32_t row = (y - radius) >> shift; row <= (y + radius) >> shift && count < enough;
             row++)
            for (int32_t column = (x - radius) >> shift; column <= (x + radius) >> shift; column++)
                for (int32_t other = SIGNED(OF(buckets)[bucket_at(s, column, row) + list]) - 1;
                     other >= 0 && count < enough; other = SIGNED(OF(actors)[other].next) - 1) {
                    int32_t dx = held_to(size_of(OF(actors)[other].x - x) >> 5, 0, 30000);
                    int32_t dy = held_to(size_of(OF(actors)[other].y - y) >> 5, 0, 30000);
                    bool counts =
                        layer < 0 ||
                        (OF(actors)[other].machine == OF(actors)[who].machine &&
                         is_between(state_in(OF(actors)[other].states, layer), first, last));
                    count += SIGNED(counts) & SIGNED(dx * dx + dy * dy <= most) &
                             SIGNED(other != who) &
                             SIGNED(OF(actors)[other].sheet == OF(actors)[who].sheet);
                }
    return count * 1000;
}

// ---- Maps ----

SENSE int32_t heading_x(int32_t heading) { return ((heading & 0xfff) ^ 0x800) - 0x800; }
SENSE int32_t heading_y(int32_t heading) { return heading_x(heading >> 12); }

// The column or row that holds a coordinate; negative below the first.
SENSE int32_t index_along(int32_t at, int32_t start, int32_t cell) {
    return at < start ? -1 : (at - start) / cell;
}

SENSE bool grid_holds(throng_grid grid, int32_t sheet, int32_t column, int32_t row) {
    return sheet == grid.sheet && is_between(column, 0, grid.columns - 1) &&
           is_between(row, 0, grid.rows - 1);
}

SENSE int32_t paint_at(throng_scope s, int32_t who, throng_brush brush, int32_t column,
                       int32_t row) {
    int32_t cell = OF(grids)[brush.map].cell, heading = OF(actors)[who].heading;
    int32_t dx = (OF(grids)[brush.map].x + column * cell + cell / 2 - OF(actors)[who].x + 64) >> 7;
    int32_t dy = (OF(grids)[brush.map].y + row * cell + cell / 2 - OF(actors)[who].y + 64) >> 7;
    if (size_of(dx) >= brush.radius || size_of(dy) >= brush.radius) return 0;
    int32_t far = dx * dx + dy * dy, left = brush.radius * brush.radius - far;
    if (left <= 0) return 0;
    int32_t ahead = (dx * heading_x(heading) + dy * heading_y(heading)) >> 11;
    if (brush.cone > -256 && ahead * size_of(ahead) * 256 < brush.cone * far) return 0;
    return divided((left * brush.fade >> 20) * brush.strength, 1024);
}

// Sums of whole numbers are the same in any order.
SENSE void paint(throng_scope s, int32_t who, throng_brush brush) {
    throng_grid grid = OF(grids)[brush.map];
    if (grid.sheet != OF(actors)[who].sheet) return;
    int32_t x = OF(actors)[who].x, y = OF(actors)[who].y, radius = brush.radius << 7;
    int32_t left = held_to(index_along(x - radius, grid.x, grid.cell), 0, grid.columns);
    int32_t right = held_to(index_along(x + radius, grid.x, grid.cell), -1, grid.columns - 1);
    int32_t low = held_to(index_along(y - radius, grid.y, grid.cell), 0, grid.rows);
    int32_t high = held_to(index_along(y + radius, grid.y, grid.cell), -1, grid.rows - 1);
    for (int32_t row = low; row <= high; row++)
        for (int32_t column = left; column <= right; column++) {
            int32_t amount = paint_at(s, who, brush, column, row);
            if (amount != 0)
                TALLY(OF(cells)[grid.first + row * grid.columns + column], UNSIGNED(amount));
        }
}

// Beyond its edge a map goes on as it ends. `paints` may be false if their machine never paints it,
// which keeps shaders small.
SENSE int32_t cell_of(throng_scope s, int32_t who, int32_t map, bool paints, int32_t column,
                      int32_t row) {
    int32_t columns = OF(grids)[map].columns;
    column = held_to(column, 0, columns - 1);
    row = held_to(row, 0, OF(grids)[map].rows - 1);
    uint32_t value = OF(cells)[OF(grids)[map].first + row * columns + column];
    if (paints && OF(grids)[map].kind == KIND_PAINT)
        value -= UNSIGNED(own_paint(s, who, map, column, row));
    return SIGNED(value);
}

// A signal; or a map, at `ahead` in front of them, and 0 outside it.
SENSE int32_t read_map(throng_scope s, int32_t who, int32_t map, bool paints, int32_t ahead) {
    throng_grid grid = OF(grids)[map];
    if (grid.columns == 0) return SIGNED(OF(cells)[grid.first]);
    int32_t heading = OF(actors)[who].heading;
    int32_t x = OF(actors)[who].x + (heading_x(heading) * ahead >> 11);
    int32_t y = OF(actors)[who].y + (heading_y(heading) * ahead >> 11);
    int32_t column = index_along(x, grid.x, grid.cell), row = index_along(y, grid.y, grid.cell);
    return grid_holds(grid, OF(actors)[who].sheet, column, row)
               ? cell_of(s, who, map, paints, column, row)
               : 0;
}

SENSE int32_t slope_of(int32_t rise, int32_t span) {
    return held_to(divided(held_to(rise, -2000000, 2000000) * 1000, span), -20000, 20000);
}

// Adds a map's direction, or its rise in a metre, to their pull.
SENSE void steer_by(throng_scope s, int32_t who, int32_t map, bool paints, int32_t weight) {
    throng_grid grid = OF(grids)[map];
    int32_t column = index_along(OF(actors)[who].x, grid.x, grid.cell);
    int32_t row = index_along(OF(actors)[who].y, grid.y, grid.cell), x = 0, y = 0;
    if (!grid_holds(grid, OF(actors)[who].sheet, column, row)) return;
    if (grid.kind == KIND_GRADIENT) {
        int32_t both = cell_of(s, who, map, paints, column, row);
        x = ((both & 0xffff) ^ 0x8000) - 0x8000;
        y = both >> 16;
    } else {
        // Their own cell, and then those to the west, east, south and north. Nothing pulls along an
        // axis with no better cell, or people would tremble to and fro across a summit.
        int32_t here = 0, better = 0;
        for (int32_t side = -1; side < 4; side++) {
            int32_t way = side < 0 ? 0 : (side & 1) * 2 - 1;
            int32_t across = side < 2 ? way * grid.reach : 0;
            int32_t value =
                cell_of(s, who, map, paints, column + across, row + way * grid.reach - across);
            value = held_to(value, -1000000000, 1000000000);
            if (side < 0) here = value;
            if (weight < 0 ? value < here : value > here) better |= side < 2 ? 1 : 2;
            if (side < 2) x += way * value;
            else y += way * value;
        }
        x = (better & 1) != 0 ? slope_of(x, grid.span) : 0;
        y = (better & 2) != 0 ? slope_of(y, grid.span) : 0;
    }
    OF(actors)[who].pull_x += divided(x * weight, 1000);
    OF(actors)[who].pull_y += divided(y * weight, 1000);
}

#endif
