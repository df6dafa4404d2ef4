// One line of YAML's flow style, such as "top: {tee: 4, polo: 1}, hat: [cap, none]", with no
// quotes, anchors or comments. The core, which has no libyaml, reads its own data and the API's so.
#ifndef THRONG_BASE_FLOW_H
#define THRONG_BASE_FLOW_H

#include "base/tree.h"

enum { THRONG_FLOW_NODES = 768, THRONG_FLOW_BYTES = 4096 };

// Room for the tree. It needs no initialising.
typedef struct throng_flow {
    throng_node nodes[THRONG_FLOW_NODES];
    throng_entry entries[THRONG_FLOW_NODES];
    const throng_node *items[THRONG_FLOW_NODES];
    char text[THRONG_FLOW_BYTES];
} throng_flow;

// The outermost brackets may be left out. The nodes have no origin.
throng_status throng_flow_read(const char *text, throng_flow *room, const throng_node **out,
                               throng_error *err);

#endif
