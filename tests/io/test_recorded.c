// Recorded crowds: the files, and the people who come out of them.
#include <math.h>
#include <sqlite3.h>
#include <string.h>

#include "base/memory.h"
#include "formats/image.h"
#include "process.h"
#include "rehearsal.h"
#include "scene/scene.h"
#include "trial.h"

#define RECORDED "crowds: [{recorded: run.txt}]\n"

static const throng_recording *recording_of(const throng_scene *scene) {
    return &scene->replay.playbacks->recording;
}

static bool warns(const throng_scene *scene, const char *part) {
    for (const char *const *warning = info_of(scene).warnings; *warning; warning++)
        if (strstr(*warning, part)) return true;
    return false;
}

// ---- Files ----

// In each, person 7 goes from (1, 2) to (2.25, 2) between 1 and 2 s.
static void test_every_layout_gives_the_same_walk(void **state) {
    (void)state;
    static const char *const files[][3] = {
        // The text, a setting, and what must be said of it.
        {"id,frame,time,x,y,z,heading,speed,radius,action\n7,10,1,1,2,0,0,1,0.2,walk\n7,20,2,2.25,"
         "2,0,0,1,0.2,walk\n"},
        {"# framerate: 25 fps\n# id frame x/cm y/cm z/cm\n7 25 100 200 176\n7 50 225 200 176\n"},
        {"#framerate: 16\n#X,Y,Z: the coordinates (in "
         "metres)\n#ID\tFR\tX\tY\tZ\n\n7\t16\t1\t2\t1.7\n7\t32\t2.25\t2\t1.7\n"},
        {"# 10 fps\n# id frame x [mm] y [mm] z [mm]\n7 10 1000 2000 1700\n7 20 2250 2000 1700\n"},
        {"Run 3\r\nY (m);X (m);Time (ms);Track "
         "ID\r\n2;2,25;2000;7\r\n2;;1500;7\r\n2;1,0;1000;7\r\n",
         NULL, "run.txt:4: warning: this row has no position"},
        {"# fps 1\n# id frame x [m y z\n7 1 1 2 1.7 0\n7 2 2.25 2 1.7 0\n"},
        {"7 16 100 200 176\r\n7 32 225 200 176\r\n", "crowds.0.frame_rate=16",
         "read in centimetres"},
        {"10 7 1 2\n10 8 9 9\n20 7 2.25 2\n20 8 9 8\n", "crowds.0.frame_rate=10",
         "read as frame, id, x and y"},
        {"25 7 1 0 2 1.25 0 0\n50 7 2.25 0 2 1.25 0 0\n", NULL,
         "25 frames a second that its velocities imply"},
        {"a,b,c,d,e\n2,0,1,7,1\n2,0,2.25,7,2\n", "crowds.0.columns=[y,-,x,id,time]",
         "read in metres"},
        {"id,t,x_m,y_m\n7,2,2.25,2\n7,1,1,2\nid,t,x_m,y_m\n7,2,2.25,2\n7,1,5,5\n", NULL,
         "run.txt:6: warning: this has the id and time of line 3"},
        {"id,t,x_m,y_m\n7,1,1,2\n7,1.5,40,2\n7,2,2.25,2\n", NULL,
         "run.txt:3: warning: this point is far off"},
        {"id,time,x_m,y_m\n7,1000,1,2\n7,2000,2.25,2\n", "crowds.0.time_unit=ms"},
        {"id,time_us,x_m,y_m\n7,1e6,1,2\n7,2e6,2.25,2\n"},
        {"id,time,x_m,y_m\n7,1970-01-01T00:00:01.000Z,1,2\n7,1969-12-31 22:30:02-01:30,2.25,2\n"},
    };
    for (size_t i = 0; i < LENGTH(files); i++) {
        write_text("run.txt", files[i][0]);
        throng_scene *scene = load_text(RECORDED, LIST(files[i][1]));
        const throng_recording *r = recording_of(scene);
        const throng_fix *fix = r->fixes;
        if (r->spells->count != 2 || fix->id != 7 || fix->time != 1 || fix[1].time != 2 ||
            fabs(fix->x - 1) + fabs(fix[1].x - 2.25) + fabs(fix[1].y - 2) > 1e-9)
            fail_now("misread:\n%s", files[i][0]);
        if (files[i][2] ? !warns(scene, files[i][2]) : info_of(scene).warnings[0] != NULL)
            fail_now("the wrong warnings for:\n%s", files[i][0]);
        throng_scene_destroy(scene);
    }
}

static void test_what_cannot_be_told_is_refused_with_what_settles_it(void **state) {
    (void)state;
    static const char *const files[][4] = {
        {"id,frame,x,y\n1,0,0,0\n1,25,1,0\n", NULL, "run.txt: ", "--frame-rate"},
        {"id,time,x,y\n1,0,0,0\n1,1,12,0\n", NULL, "run.txt: ", "--unit"},
        {"id,time,x (px),y (px)\n1,0,0,0\n1,1,50,0\n", NULL, "run.txt: ", "pixels"},
        {"id,time,x,y\n1,0,0,0\n1,1,130,0\n", "crowds.0.unit=m", "run.txt: ", "faster than"},
        {"who,time,x,y\n1,0,0,0\n", NULL, "run.txt:1: ", "columns"},
        {"id,time,cx,cy\n1,0,0,0\n", NULL, "run.txt:1: ", "named 'x' or 'y'"},
        {"id,time,x_px,y_px\n1,0,0,0\n1,1,50,0\n", NULL, "run.txt: ", "in pixels"},
        {"frame,id,x,y,visible,size\n1,1,0,0,1,9\n2,1,50,0,1,9\n", "crowds.0.frame_rate=1",
         "run.txt: ", "in pixels"},
        {"id,time,x,y\n1,0,8.5,47.3\n1,1,8.500017,47.3\n", NULL, "run.txt: ", "longitude"},
        {"id,time,x,y\n1,0,0,0\n1,200,260,0\n", NULL, "run.txt: ", "time_unit=ms"},
        {"id,time,x,y\n1,0,0,0\n1,1,far,0\n", NULL, "run.txt:3: ", "x is 'far'"},
        {"# fps: 5\n1 0 0 0 1.7\n1 1 0.2 0 1.7\n1 2 0.4", NULL, "run.txt:4: ", "3 columns"},
        {"id,time,x,y\n1,0,0,0\n1,1,1,0\nTotal,1,1,0\n", NULL, "run.txt:4: ", "id is 'Total'"},
        {"id,time,x,y\n", NULL, "run.txt: ", "nobody"},
        {"id,time,x,y\n1,0,0,0\n1,1,1,0\n", "crowds.0.speed=1",
         "scene.yaml: ", "no use for 'speed'"},
        {"id,time,x,y\n1,0,0,0\n1,1,1,0\n", "crowds.0.skip=5", "scene.yaml: ", "at most 1"},
        {"id,time,x,y\n1,0,0,0\n1,1,1,0\n", "crowds.1={count: 1, unit: m}",
         "scene.yaml: ", "for a recorded crowd"},
    };
    write_text("scene.yaml", RECORDED);
    for (size_t i = 0; i < LENGTH(files); i++) {
        write_text("run.txt", files[i][0]);
        assert_refused("scene.yaml", LIST(files[i][1]), files[i][2], files[i][3]);
    }
}

static void test_doubtful_units_get_a_warning(void **state) {
    (void)state;
    static const char *const files[][3] = {
        {"id,time,x,y\n1,1700000000000,0,0\n1,1700000001000,1,0\n", NULL, "milliseconds since"},
        {"id,time,x,y\n1,0,300,200\n1,1,400,200\n", NULL, "If these are pixels"},
        {"id,time,x,y\n1,0,0,0\n1,1,1,0\n2,0,0,3\n", "crowds.0.unit=cm", "within 3 cm"},
    };
    for (size_t i = 0; i < LENGTH(files); i++) {
        write_text("run.txt", files[i][0]);
        throng_scene *scene = load_text(RECORDED, LIST(files[i][1]));
        assert_true(warns(scene, files[i][2]));
        assert_between(recording_of(scene)->end - recording_of(scene)->start, 0.999, 1.001);
        throng_scene_destroy(scene);
    }
}

static void test_the_ground_is_named_or_beside_it_or_in_it_or_made(void **state) {
    (void)state;
    sqlite3 *base;
    assert_int_equal(sqlite3_open("run.sqlite", &base), SQLITE_OK);
    assert_int_equal(
        sqlite3_exec(
            base,
            "PRAGMA synchronous = OFF;"
            "CREATE TABLE trajectory_data (frame, id, pos_x, pos_y);"
            "INSERT INTO trajectory_data VALUES (0, 1, 1.0, 1.0), (50, 1, 3.0, 1.0);"
            "CREATE TABLE metadata (key, value); INSERT INTO metadata VALUES ('fps', '25.0');"
            "CREATE TABLE geometry (hash, wkt);"
            "INSERT INTO geometry VALUES (1, 'POLYGON ((0 0, 4 0, 4 2, 0 2, 0 0))')",
            NULL, NULL, NULL),
        SQLITE_OK);
    sqlite3_close(base);
    assert_between(area_of("run.sqlite", NULL), 8, 8);
    write_text("run.csv", "id,time,x,y\n1,0,500001,5600001\n1,2,500003,5600001\n");
    assert_between(area_of("run.csv", NULL), 10 * 8, 10 * 8);
    write_text("run.wkt", "POLYGON ((0 0, 5 0, 5 5, 0 5, 0 0))");
    assert_between(area_of("run.sqlite", NULL), 25, 25);
    assert_between(area_of("run.sqlite", LIST("place.walkable=[0, 0, 6, 6]")), 36, 36);
    throng_scene *scene = load_file("run.csv", NULL);
    assert_true(warns(scene, "is it the right plan"));
    throng_scene_destroy(scene);

    size_t size;
    char *bytes = read_file("run.sqlite", &size);
    write_bytes("cut.sqlite", bytes, size / 4 + 100);
    free(bytes);
    assert_refused("cut.sqlite", NULL, "cut.sqlite: ", "JuPedSim");
}

static void test_jitter_is_smoothed_away(void **state) {
    (void)state;
    FILE *file = fopen("run.txt", "w");
    assert_non_null(file);
    for (uint32_t i = 0, dice = 1; i < 200; i++, dice = dice * 1664525 + 1013904223)
        (void)fprintf(file, "1 %u %.4f %.4f\n", i, 0.05 * i, (dice >> 24) / 255.0 * 0.2 - 0.1);
    assert_int_equal(fclose(file), 0);
    throng_scene *scene = load_text(RECORDED, LIST("crowds.0.frame_rate=25"));
    assert_true(warns(scene, "jitter"));
    for (int i = 10; i < 190; i++) {
        assert_between(recording_of(scene)->fixes[i].y, -0.04, 0.04);
        assert_between(recording_of(scene)->fixes[i].heading, -0.08, 0.08);
    }
    throng_scene_destroy(scene);

    write_text("run.txt", "id,time,x,y,heading,radius,action\n1,0,0,0,1,0.2,walk\n"
                          "1,0.1,0.1,0.05,1,0.2,walk\n1,0.2,0.2,0,1,0.2,walk\n");
    scene = load_text(RECORDED, NULL); // throng's own has none.
    assert_true(recording_of(scene)->fixes[1].y == 0.05 &&
                recording_of(scene)->fixes[1].heading == 1);
    throng_scene_destroy(scene);
}

// ---- Runs ----

static uint32_t read_run(const throng_run *run, throng_person *people, bool *finished) {
    throng_run_info state;
    throng_run_describe(run, &state, sizeof state);
    *finished = state.finished;
    assert_in_range(state.present, 0, MOST_PEOPLE);
    return throng_run_read(run, people, MOST_PEOPLE, sizeof *people);
}

static void test_people_come_and_go_on_time_and_keep_their_ids(void **state) {
    (void)state;
    write_text("run.txt",
               "id,time,x_m,y_m\n9,0.5,1,1\n9,2,2.5,1\n4,1,5,5\n4,1.2,5,5\n4,4,8,8\n4,4.1,8,8\n");
    throng_scene *scene =
        load_text(ROOM "crowds: [{recorded: run.txt}, {at: [9, 1], to: [9, 2]}]", NULL);
    throng_run *run;
    assert_ok(throng_run_create(scene, NULL, &run, &err));
    throng_person people[MOST_PEOPLE];
    bool finished = false;
    int tick = 0;
    for (; !finished; tick++) {
        if (tick) assert_ok(throng_run_step(run, &err));
        uint32_t seen = 0;
        for (uint32_t i = 0, count = read_run(run, people, &finished); i < count; i++) {
            seen |= 1U << people[i].serial;
            if (people[i].serial != 9) continue;
            assert_between(distance(people[i], 0.5 + 0.1 * tick, 1), 0, 2e-4);
            assert_between(people[i].vx, 0.99, 1.01);
        }
        assert_int_equal(seen >> 9 & 1, tick >= 5 && tick <= 20);
        assert_int_equal(seen >> 4 & 1, (tick >= 10 && tick <= 12) || tick >= 40);
        if (!tick) assert_int_equal(seen, 1 << 10);
    }
    assert_int_equal(tick, 42);
    throng_world_info world;
    throng_world_describe(throng_run_world(run), &world, sizeof world);
    assert_int_equal(world.left, world.added);
    throng_run_destroy(run);
    throng_scene_destroy(scene);

    scene = load_text(ROOM "crowds: [{count: 5}, {recorded: run.txt}]", NULL);
    assert_true(warns(scene, "2 is added to every id"));
    assert_int_equal(info_of(scene).steps, 41);
    uint64_t busiest;
    assert_ok(throng_replay_busiest(&scene->replay, &busiest, &err));
    assert_int_equal(busiest, 11);
    throng_scene_destroy(scene);
    write_text("run.txt", "name,time,x_m,y_m\nZoe,0,1,1\nAda,0,2,2\nZoe,1,1,2\n");
    scene = load_text(RECORDED, NULL);
    assert_true(warns(scene, "numbered from 1") && info_of(scene).people == 2);
    assert_int_equal(recording_of(scene)->spells[0].count, 2);
    throng_scene_destroy(scene);
}

static void test_a_mixed_crowd_resumes_exactly_but_not_with_another_file(void **state) {
    (void)state;
    throng_scene *scene = load_file(EXAMPLES "recorded.yaml", NULL);
    throng_scene *other = load_file(EXAMPLES "recorded.yaml", LIST("crowds.0.skip=1"));
    throng_run *steady, *resumed, *refused;
    assert_ok(throng_run_create(scene, NULL, &steady, &err));
    assert_ok(throng_run_create(scene, NULL, &resumed, &err));
    static char data[1 << 16];
    for (int tick = 0; tick < 300; tick++) {
        if (tick % 7 == 0) {
            size_t size = throng_run_save(resumed, data, sizeof data);
            assert_in_range(size, 1, sizeof data);
            throng_run_destroy(resumed);
            assert_ok(throng_run_load(scene, NULL, data, size, &resumed, &err));
            if (!tick)
                assert_int_equal(throng_run_load(other, NULL, data, size, &refused, NULL),
                                 THRONG_BAD_INPUT);
        }
        assert_ok(throng_run_step(steady, &err));
        assert_ok(throng_run_step(resumed, &err));
        assert_int_equal(throng_run_hash(resumed), throng_run_hash(steady));
    }
    throng_run_destroy(steady);
    throng_run_destroy(resumed);
    throng_scene_destroy(scene);
    throng_scene_destroy(other);
}

// ---- Dots, not people ----

enum { DOTS = 200, DOT_FRAMES = 30 };

// They go round in arcs, at 0.3 to 1.7 m/s. Their ids are 2, 4, 6 and so on.
static throng_point dot_at(int dot, double frame) {
    double angle = dot + (0.3 + 0.007 * dot) * frame / 25 / 4;
    int row = dot / 20;
    return (throng_point){3 * (dot % 20) + 4 * cos(angle), 3 * row + 4 * sin(angle)};
}

static double next_number(char **at) { return strtod(*at + 1, at); }

static void check_roots(void) {
    char *text = read_file("out.csv", NULL);
    int rows = 0;
    for (char *at = strchr(text, '\n'); at && at[1]; at = strchr(at, '\n'), rows++) {
        int id = (int)next_number(&at);
        throng_point dot = dot_at(id / 2 - 1, next_number(&at));
        next_number(&at);
        double x = next_number(&at), y = next_number(&at);
        assert_int_equal(id % 2, 0);
        assert_between(hypot(x - dot.x, y - dot.y), 0, 0.001);
    }
    assert_int_equal(rows, DOTS * DOT_FRAMES);
    free(text);
}

static void check_poses(void) {
    static const char *const soles[] = {",left_heel,", ",left_toe,", ",right_heel,", ",right_toe,"};
    static throng_point landed[DOTS][4];
    static bool touching[DOTS][4];
    char *text = read_file("poses.csv", NULL);
    int contacts = 0;
    for (char *at = strchr(text, '\n'); at && at[1]; at = strchr(at, '\n')) {
        int dot = (int)next_number(&at) / 2 - 1, sole = 0;
        throng_point root = dot_at(dot, next_number(&at));
        next_number(&at);
        bool is_hips = strncmp(at, ",hips,", 6) == 0;
        while (sole < 4 && strncmp(at, soles[sole], strlen(soles[sole])) != 0) sole++;
        if (sole == 4 && !is_hips) continue;
        at += 1 + strcspn(at + 1, ",");
        double x = next_number(&at), y = next_number(&at), z = next_number(&at);
        if (is_hips) {
            // The root is exact, as check_roots shows. The pelvis sways about it with the gait.
            assert_between(hypot(x - root.x, y - root.y), 0, 0.07);
            continue;
        }
        bool touches = z < 0.005, lands = touches && !touching[dot][sole];
        if (lands) landed[dot][sole] = (throng_point){x, y};
        if (touches)
            assert_between(hypot(x - landed[dot][sole].x, y - landed[dot][sole].y), 0, 0.02);
        touching[dot][sole] = touches;
        contacts += lands;
    }
    assert_between(contacts, 4 * DOTS, 16 * DOTS);
    free(text);
}

static void test_a_table_of_dots_becomes_a_video_of_people(void **state) {
    (void)state;
    FILE *file = fopen("dots.csv", "w");
    assert_non_null(file);
    (void)fputs("id,frame,x,y\n", file);
    for (int frame = 0; frame < DOT_FRAMES; frame++)
        for (int dot = 0; dot < DOTS; dot++)
            (void)fprintf(file, "%d,%d,%.4f,%.4f\n", 2 * dot + 2, frame, dot_at(dot, frame).x,
                          dot_at(dot, frame).y);
    assert_int_equal(fclose(file), 0);
    assert_fails(throng("run", "dots.csv", "--video", "dots.mp4"), 2, "dots.csv: ", "--frame-rate");
    assert_succeeds(throng("run", "dots.csv", "--frame-rate", "25", "--unit", "m", "--fps", "25",
                           "--trajectories", "out.csv", "--poses", "poses.csv", "--video",
                           "dots.mp4", "--video-end", "0.04", "--size", "64x36", "--quality",
                           "fast", "--summary", "summary.json"));
    json_t *summary = read_json("summary.json");
    assert_between(number_in(summary, "frames"), 2, 2);
    assert_between(number_in(summary, "left"), DOTS, DOTS);
    json_decref(summary);
    check_roots();
    check_poses();
}

static void test_telling_people_apart_changes_only_their_colours(void **state) {
    (void)state;
    uint64_t hashes[2];
    for (int apart = 0; apart < 2; apart++) {
        throng_scene *scene =
            load_file(EXAMPLES "recorded.yaml",
                      LIST(apart ? "people.tell_apart=true" : "people.tell_apart=false"));
        throng_run *run;
        assert_ok(throng_run_create(scene, NULL, &run, &err));
        for (int tick = 0; tick < 50; tick++) assert_ok(throng_run_step(run, &err));
        hashes[apart] = throng_run_hash(run);
        char real[THRONG_VALUE_ROOM], made[THRONG_VALUE_ROOM];
        assert_ok(throng_cast_read(throng_run_cast(run), 1, "top_colour", real, sizeof real, &err));
        assert_ok(throng_cast_read(throng_run_cast(run), info_of(scene).people, "top_colour", made,
                                   sizeof made, &err));
        assert_int_equal(strcmp(real, "#1e78ff") == 0 && strcmp(made, "#ff8a14") == 0, apart);
        throng_run_destroy(run);
        throng_scene_destroy(scene);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void test_the_crowd_is_drawn_over_its_footage(void **state) {
    (void)state;
    write_text("run.csv", "id,time,x_m,y_m\n1,0,0,0\n1,3,3,0\n");
    assert_succeeds(run_with((conditions){0}, "ffmpeg", "-v", "error", "-f", "lavfi", "-i",
                             "color=0x808080:size=48x32:rate=2:duration=1", "-c:v", "ffv1",
                             "grey.avi"));
    assert_fails(throng("run", "run.csv", "--over", "grey.avi", "--image", "out.png"), 2,
                 "run.csv: ", "--camera");
    assert_succeeds(throng("run", "run.csv", "--over", "grey.avi", "--tell-apart", "--set",
                           "camera={from: [0.5, -3, 1.2], to: [0.5, 0, 1.2]}", "--video", "out.mp4",
                           "--image", "out.png", "--quality", "fast", "--summary", "summary.json"));
    json_t *summary = read_json("summary.json");
    assert_between(number_in(summary, "frames"), 2, 2);
    json_decref(summary);
    assert_succeeds(run_with((conditions){0}, "ffmpeg", "-v", "error", "-i", "out.png", "-f",
                             "rawvideo", "-pix_fmt", "rgb24", "out.rgb"));
    size_t size;
    uint8_t *pixels = (uint8_t *)read_file("out.rgb", &size);
    assert_int_equal(size, 48 * 32 * 3);
    const uint8_t *chest = &pixels[(size_t)3 * (16 * 48 + 24)];
    for (int i = 0; i < 3; i++) assert_in_range(pixels[i], 126, 130);
    assert_true(chest[2] > chest[0] + 40);
    free(pixels);

    // Of two simulated people, one is right behind the recorded one, and one is in the open.
    write_text("run.csv", "id,time,x_m,y_m\n1,0,0.5,0\n1,0.2,0.5,0\n");
    assert_succeeds(throng("run", "run.csv", "--over", "grey.avi", "--set",
                           "camera={from: [0.5, -3, 1.2], to: [0.5, 0, 1.2]}", "--set",
                           "crowds.1={at: [[0.5, 1], [1.5, 0]], look: {top_colour: red}}",
                           "--image", "out.png", "--quality", "fast"));
    assert_succeeds(run_with((conditions){0}, "ffmpeg", "-v", "error", "-y", "-i", "out.png", "-f",
                             "rawvideo", "-pix_fmt", "rgb24", "out.rgb"));
    pixels = (uint8_t *)read_file("out.rgb", &size);
    int changed = 0;
    for (int x = 28; x < 48; x++) changed += abs(pixels[3 * (16 * 48 + x) + 1] - 128) > 20;
    assert_true(changed >= 2);
    for (int i = 0; i < 3; i++) assert_in_range(pixels[3 * (16 * 48 + 24) + i], 126, 130);
    free(pixels);
}

static void test_a_still_of_a_recording_shows_its_busiest_moment_on_plain_ground(void **state) {
    (void)state;
    write_text("run.csv", "id,time,x_m,y_m\n1,0,0,0\n1,0.4,0,0\n2,0,2,2\n2,2,2,2\n");
    assert_succeeds(throng("run", "run.csv", "--tell-apart", "--size=48x32", "--quality=fast",
                           "--set", "camera={from: [0, -3, 1.2], to: [0, 0, 1.2]}",
                           "--image=a.png"));
    throng_texture still;
    assert_ok(throng_image_load("a.png", &still, &err));
    const uint8_t *chest = &still.pixels[(size_t)4 * (16 * 48 + 24)];
    const uint8_t *ground = &still.pixels[(size_t)4 * (31 * 48 + 4)];
    assert_true(chest[2] > chest[0] + 60 && ground[0] >= ground[1]);
    throng_release(NULL, still.pixels);
}

// ---- Real people ----

static const char *real_file(const char *name) {
    char path[128];
    (void)snprintf(path, sizeof path, "trajectories/%s", name);
    const char *found = shared_file(path);
    if (!found) skip();
    return found;
}

static void test_every_real_recording_plays(void **state) {
    (void)state;
    static const struct {
        const char *name;
        bool is_bare;
        uint32_t people;
        double frame_rate, unit;
    } files[] = {{"bottleneck_040_c_56_h-.txt", false, 75, 25, 1},
                 {"bottleneck_ao_300.txt", false, 348, 16, 1},
                 {"corner_300.txt", false, 137, 16, 1},
                 {"corridor_UNI_CORR_500_01.txt", false, 148, 25, 1},
                 {"corridor_uo-050-180-180.txt", true, 61, 16, 0.01},
                 {"corridor_uo-100-180-180.txt", true, 121, 16, 0.01},
                 {"corridor_uo-180-180-070.txt", true, 148, 16, 0.01},
                 {"counterflow_bot-300-065-065.txt", true, 147, 16, 0.01},
                 {"format_jupedsim_v2.sqlite", false, 30, 25, 1},
                 {"format_petrack_cm_bi_corr_400_b_03.txt", false, 0, 25, 0.01},
                 {"singlefile_croma_female_04_1.txt", false, 4, 25, 1},
                 {"singlefile_croma_female_16_1.txt", false, 16, 25, 1},
                 {"ucy_zara01_obsmat.txt", false, 148, 25, 1}};
    for (size_t i = 0; i < LENGTH(files); i++) {
        throng_scene *scene =
            load_file(real_file(files[i].name),
                      LIST("dt=0.1", files[i].is_bare ? "crowds.0.frame_rate=16" : NULL));
        const throng_recording *r = recording_of(scene);
        assert_true(r->frame_rate == files[i].frame_rate && r->unit == files[i].unit);
        throng_run *run;
        assert_ok(throng_run_create(scene, NULL, &run, &err));
        throng_person people[MOST_PEOPLE];
        bool finished = false;
        for (int tick = 1; !finished; tick++) {
            assert_ok(throng_run_step(run, &err));
            uint32_t count = read_run(run, people, &finished);
            for (uint32_t k = 0; tick % 10 == 0 && k < count; k++) {
                const throng_stint *spell = r->spells;
                while (r->fixes[spell->first].id != people[k].serial) spell++;
                throng_fix fix = throng_recording_at(r, *spell, tick * 0.1);
                assert_between(distance(people[k], fix.x, fix.y), 0, 0.001);
            }
        }
        throng_world_info world;
        throng_world_describe(throng_run_world(run), &world, sizeof world);
        assert_int_equal(world.left, files[i].people ? files[i].people : r->people);
        assert_int_equal(world.count, 0);
        throng_run_destroy(run);
        throng_scene_destroy(scene);
    }
}

// The share of steps in which no simulated walker is over 10 cm into a real one.
static double share_of_clear_steps(const char *model) {
    char text[2600];
    (void)snprintf(text, sizeof text,
                   "steering: {model: %s}\ncrowds:\n- recorded: '%s'\n"
                   "- {count: 25, start: [-7, 5, 6, 20], route: [{wander: [-7, 5, 6, 20]}]}\n",
                   model, real_file("ucy_zara01_obsmat.txt"));
    throng_scene *scene = load_text(text, NULL);
    throng_run *run;
    assert_ok(throng_run_create(scene, NULL, &run, &err));
    throng_person people[MOST_PEOPLE];
    int steps = 0, clear = 0, meetings = 0;
    for (bool finished = false; !finished; steps++) {
        assert_ok(throng_run_step(run, &err));
        const throng_person *end = people + read_run(run, people, &finished);
        double least = INFINITY;
        for (const throng_person *a = people; a < end; a++)
            for (const throng_person *b = people; b < end && a->serial <= 148; b++)
                if (b->serial > 148)
                    least = fmin(least, distance(*a, b->x, b->y) - a->radius - b->radius);
        clear += least >= -0.1;
        meetings += least < 0.5;
    }
    assert_between(steps, 3600, 3610);
    assert_between(meetings, 1000, steps);
    throng_run_destroy(run);
    throng_scene_destroy(scene);
    return (double)clear / steps;
}

static void test_walkers_keep_clear_of_the_people_of_the_ucy_street(void **state) {
    (void)state;
    for (throng_model model = THRONG_WALK; model <= THRONG_VISION; model++) {
        double share = share_of_clear_steps(throng_model_name(model));
        print_message("%s: %.2f%% of steps are clear\n", throng_model_name(model), 100 * share);
        assert_between(share, 0.99, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_every_layout_gives_the_same_walk),
        sandbox_test(test_what_cannot_be_told_is_refused_with_what_settles_it),
        sandbox_test(test_doubtful_units_get_a_warning),
        sandbox_test(test_the_ground_is_named_or_beside_it_or_in_it_or_made),
        sandbox_test(test_jitter_is_smoothed_away),
        sandbox_test(test_people_come_and_go_on_time_and_keep_their_ids),
        sandbox_test(test_a_mixed_crowd_resumes_exactly_but_not_with_another_file),
        sandbox_test(test_a_table_of_dots_becomes_a_video_of_people),
        sandbox_test(test_telling_people_apart_changes_only_their_colours),
        sandbox_test(test_the_crowd_is_drawn_over_its_footage),
        sandbox_test(test_a_still_of_a_recording_shows_its_busiest_moment_on_plain_ground),
        sandbox_test(test_every_real_recording_plays),
        sandbox_test(test_walkers_keep_clear_of_the_people_of_the_ucy_street),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
