// The keys under `people` that name files for the renderer. Each has a rule in keys.c whose parent
// is KEY_PEOPLE, and finds its file with throng_read_path.
#include "base/try.h"
#include "formats/image.h"
#include "people/sewing.h"
#include "scene/read.h"

static throng_status read_anatomy(throng_scene_reader *r, const throng_node *node) {
    if (!node) return THRONG_OK;
    const char *path;
    RETURN_IF_FAILED(throng_read_path(r, node, "the anatomy image", &path));
    throng_status status = throng_image_load(path, &r->scene->anatomy, r->err);
    return status == THRONG_OK ? status
                               : throng_blame(node->origin, "the anatomy image", status, r->err);
}

static throng_status read_garment(throng_scene_reader *r, const throng_node *node) {
    if (!node) return THRONG_OK;
    const char *path;
    RETURN_IF_FAILED(throng_read_path(r, node, "the garment", &path));
    throng_status status = throng_image_load(path, &r->scene->garment, r->err);
    if (status == THRONG_OK) status = throng_sewing_check(&r->scene->garment, path, r->err);
    return status == THRONG_OK ? status : throng_blame(node->origin, "the garment", status, r->err);
}

static throng_status read_fabrics(throng_scene_reader *r, const throng_node *list) {
    if (!list) return THRONG_OK;
    bool is_list = list->kind == THRONG_NODE_LIST;
    for (uint32_t i = 0; i < (is_list ? list->count : 1); i++) {
        const throng_node *node = is_list ? list->items[i] : list;
        const char *path;
        RETURN_IF_FAILED(throng_read_path(r, node, "the fabric", &path));
        throng_status status = throng_fabric_files_add(&r->scene->fabrics, path, r->err);
        if (status != THRONG_OK) return throng_blame(node->origin, "the fabric", status, r->err);
    }
    return THRONG_OK;
}

throng_status throng_read_assets(throng_scene_reader *r, const throng_node *root) {
    const throng_node *people;
    RETURN_IF_FAILED(throng_key_map(root, KEY_PEOPLE, &people, r->err));
    RETURN_IF_FAILED(read_anatomy(r, throng_key_value(people, KEY_ANATOMY)));
    RETURN_IF_FAILED(read_garment(r, throng_key_value(people, KEY_GARMENT)));
    RETURN_IF_FAILED(read_fabrics(r, throng_key_value(people, KEY_FABRICS)));
    RETURN_IF_FAILED(throng_read_families(r, throng_key_value(people, KEY_FAMILIES)));
    return THRONG_OK;
}
