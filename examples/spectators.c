// A game's stadium, with no world and no renderer: the home side scores, and later there is a wave.
//   cc spectators.c $(pkg-config --cflags --libs throng) -lm -o spectators
#include <math.h>
#include <stdio.h>
#include <throng/spectators.h>

enum { ROWS = 20, IN_A_ROW = 700, COUNT = ROWS * IN_A_ROW };

static throng_spectator_seat seats[COUNT];
static throng_spectator now[COUNT];

static int fail(const throng_error *err) {
    fprintf(stderr, "%s\n", err->message);
    return 1;
}

int main(void) {
    for (int i = 0; i < COUNT; i++) {
        int row = i / IN_A_ROW, number = i % IN_A_ROW;
        float radius = 60 + 0.8F * (float)row, angle = 6.2831853F * (float)number / IN_A_ROW;
        seats[i] = (throng_spectator_seat){.x = radius * cosf(angle),
                                           .y = radius * sinf(angle),
                                           .team = number < 80 ? THRONG_AWAY : THRONG_HOME};
    }
    throng_spectators_def def;
    throng_spectators_def_init(&def);
    def.seats = seats;
    def.count = COUNT;
    throng_error err;
    throng_spectators *fans;
    if (throng_spectators_create(&def, &fans, &err) ||
        throng_spectators_set(fans, THRONG_BOTH_TEAMS, "Game_Importance", 90, &err) ||
        throng_spectators_tell(fans, THRONG_HOME, "Goal", 1, &err))
        return fail(&err);

    puts("Second  Standing  Applauding  Cheering  Protesting  Jumping  Waving");
    for (int second = 2; second <= 50; second += 2) {
        if (second == 36 && throng_spectators_start_wave(fans, (throng_point){60, -30}, 36, &err))
            return fail(&err);
        if (throng_spectators_advance(fans, 2, &err) ||
            throng_spectators_read(fans, now, COUNT, sizeof *now, &err))
            return fail(&err);
        int doing[THRONG_SPECTATOR_WAVE + 1] = {0}, standing = 0;
        for (int i = 0; i < COUNT; i++) {
            if (now[i].action <= THRONG_SPECTATOR_WAVE) doing[now[i].action]++;
            standing += now[i].standing;
        }
        printf("%6d %9d %11d %9d %11d %8d %7d\n", second, standing, doing[THRONG_SPECTATOR_APPLAUD],
               doing[THRONG_SPECTATOR_CHEER], doing[THRONG_SPECTATOR_PROTEST],
               doing[THRONG_SPECTATOR_JUMP], doing[THRONG_SPECTATOR_WAVE]);
    }
    throng_spectators_destroy(fans);
    return 0;
}
