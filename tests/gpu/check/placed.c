// People whom the host places, among wanderers of the check's model.
#include "checks.h"
#include "script.h"

enum { PLACED = 5 };

void check_placed(check *c) {
    uint32_t ticks = by_effort(c, 12, 200);
    trial t;
    trial_prepare(&t, c, build_house(c, 20), 40);
    trial_start(&t);
    throng_route_id wander = add_wandering(&t, 0);
    const throng_box heap = {9, 12, 13, 15};
    for (int i = 0; i < 24; i++) add(&t, newcomer(&t, 0, somewhere_in(&t, 0, heap), wander));
    throng_person_id ids[PLACED];
    for (int i = 0; i < PLACED; i++) {
        throng_person_def def = newcomer(&t, 0, somewhere_in(&t, 0, heap), wander);
        def.placed = i % 2;
        ids[i] = add(&t, def);
    }
    while (trial_before(&t, ticks)) {
        // Now and then one is left to stand, is sent too far, or is handed back.
        for (int i = 0; i < PLACED; i++) {
            uint32_t luck = pick(&t, 12);
            throng_point to = luck == 0 ? anywhere(&t, 0) : somewhere_in(&t, 0, heap);
            throng_person now = person_now(&t, ids[i]);
            if (luck > 0)
                to = (throng_point){now.x + 0.1 * (to.x - now.x), now.y + 0.1 * (to.y - now.y)};
            if (luck == 1) must(&t, (call){SET_ROUTE, .person = ids[i], .route = wander});
            else if (luck != 2)
                attempt(&t, (call){PLACE, .person = ids[i], .point = to, .amount = i ? NAN : 1});
        }
        trial_step(&t);
        if (t.tick == ticks / 2) trial_reload(&t, REFERENCE, c->device);
    }
    expect(c, t.seen.accepted[PLACE] > 2 * ticks);
    trial_end(&t);
}
