#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/memory.h"
#include "base/try.h"
#include "ranks.h"

typedef struct heard {
    uint64_t sum, most;
    char pooled[MOST_RANKS + 1];
} heard;

static throng_status talk(throng_peers *peers, void *context, throng_error *err) {
    heard *mine = (heard *)context + peers->rank;
    mine->sum = mine->most = peers->rank + 1;
    RETURN_IF_FAILED(throng_peers_sum(peers, &mine->sum, 1, err));
    RETURN_IF_FAILED(throng_peers_most(peers, &mine->most, 1, err));
    throng_parcel parcel = {0};
    throng_parcel_add(&parcel, &"abcdefgh"[peers->rank], 1);
    throng_status status = throng_peers_pool(peers, &parcel, err);
    memcpy(mine->pooled, parcel.bytes, parcel.size);
    throng_release(NULL, parcel.bytes);
    return status;
}

static void test_every_rank_hears_from_all_in_order(void **state) {
    (void)state;
    for (uint32_t count = 1; count <= MOST_RANKS; count++) {
        heard all[MOST_RANKS] = {0};
        throng_error err;
        assert_int_equal(on_ranks(count, talk, all, &err), THRONG_OK);
        for (uint32_t rank = 0; rank < count; rank++) {
            assert_int_equal(all[rank].sum, count * (count + 1) / 2);
            assert_int_equal(all[rank].most, count);
            assert_int_equal(strlen(all[rank].pooled), count);
            assert_memory_equal(all[rank].pooled, "abcdefgh", count);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_every_rank_hears_from_all_in_order)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
