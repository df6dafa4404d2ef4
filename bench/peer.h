// The main function of a program that runs the plaza on another engine. C++ only.
#ifndef THRONG_BENCH_PEER_H
#define THRONG_BENCH_PEER_H

#include <malloc.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "bench_trial.h"

inline size_t heap_bytes() {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

// A Peer is made from a count of people, and has prepare(), step() and position(index).
template <class Peer> void run_peer(uint32_t people) {
    size_t bytes_before = heap_bytes();
    Peer peer(people);
    struct subject {
        Peer &peer;
        uint32_t people;
    } run = {peer, people};
    bench_engine engine = {};
    engine.context = &run;
    engine.people = people;
    engine.on_plaza = true;
    engine.prepare = [](void *context) { static_cast<subject *>(context)->peer.prepare(); };
    engine.step = [](void *context, throng_error *) {
        static_cast<subject *>(context)->peer.step();
        return THRONG_OK;
    };
    engine.read = [](void *context, throng_point *positions) {
        const subject *own = static_cast<subject *>(context);
        for (uint32_t i = 0; i < own->people; i++) positions[i] = own->peer.position(i);
    };
    bench_result result;
    throng_error err;
    if (bench_trial_run(&engine, BENCH_TIMED_STEPS, &result, &err) != THRONG_OK)
        throw std::runtime_error(err.message);
    double bytes = static_cast<double>(heap_bytes() - bytes_before);
    std::printf("{");
    bench_result_print(&result);
    std::printf(", \"bytes_per_person\": %.1f}\n", bytes / people);
}

template <class Peer> int peer_main(int argc, char **argv) {
    long people = argc == 2 ? std::strtol(argv[1], nullptr, 10) : 0;
    if (people < 1 || people > Peer::most_people) {
        std::fprintf(stderr, "usage: %s PEOPLE, from 1 to %ld\n", argv[0], Peer::most_people);
        return 2;
    }
    try {
        run_peer<Peer>(static_cast<uint32_t>(people));
    } catch (const std::exception &error) {
        std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
        return 1;
    }
    return 0;
}

#endif
