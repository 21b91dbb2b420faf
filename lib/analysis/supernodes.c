/* Supernodes: a column joins its parent's where struct(L(:, j)) = {j} ∪ struct(L(:, parent)), and
 * also where that stores few zeros. Ashcraft and Grimes (1989). */
#include "analysis/supernodes.h"

enum {
    FRONT_COST = 160, /* in stored entries: what a front costs however small it is */
    WIDE_CHILD = 16,
    WIDEST_BUNDLE = 32,
    CROWD = 1024, /* of children */
    FOSTER_CHILDREN = 48,
    LARGEST_FOSTER_BORDER = 512
};

/* The columns so far of the supernode that ends with a column. */
typedef struct group {
    int64_t nnz;
    int32_t width, border;
    int32_t subtree; /* columns */
    int32_t first_child, next_sibling;
    int32_t joined; /* the column that absorbed it, or its own; in the end, its supernode's */
    int32_t foster; /* if set: the later sibling that stands in for its parent */
} group;

typedef struct forest {
    int32_t n, interior;
    const spgi_etree *tree;
    const int32_t *partners;
    group *groups;
} forest;

/* The last vertices stand together under the number `interior`, and all roots under n. */
static int32_t parent_of(const forest *f, int32_t j)
{
    const int32_t parent = j < f->interior ? f->tree->parents[j] : f->n;
    return parent > f->interior && parent < f->n ? f->interior : parent;
}

static int64_t trapezoid(int64_t width, int64_t border)
{
    return width * (width + 1) / 2 + width * border;
}

/* Zeros cost memory and arithmetic; a front of its own costs an update. A wide child with a sibling
 * of its kind stays apart, since the two can then be factored at once. */
static bool is_worth_joining(const group *child, const group *parent)
{
    if (child->width > WIDE_CHILD && child->subtree < parent->subtree - parent->subtree / 8)
        return false;
    const int64_t border = child->border;
    const int64_t added = (int64_t)child->width * (parent->width + parent->border - border);
    const int64_t nnz = child->nnz + parent->nnz;
    return added == 0 ||
           (added <= FRONT_COST + spgi_min(border * border / 8, 40 * border) &&
            trapezoid(child->width + parent->width, parent->border) - nnz <= FRONT_COST + nnz / 10);
}

static void join(group *groups, int32_t child, int32_t j)
{
    groups[child].joined = j;
    groups[j].width += groups[child].width;
    groups[j].nnz += groups[child].nnz;
}

/* The column's partner has the first turn, or else the child that is most like it. */
static void absorb_children(const forest *f, int32_t j)
{
    group *const groups = f->groups;
    const int32_t *const order = f->tree->order;
    const bool paired = j > 0 && f->partners && f->partners[order[j]] == order[j - 1];
    int32_t best = groups[j].first_child;
    for (int32_t c = best; c >= 0; c = groups[c].next_sibling)
        best = paired ? j - 1 : groups[c].border > groups[best].border ? c : best;
    if (paired || (best >= 0 && is_worth_joining(&groups[best], &groups[j])))
        join(groups, best, j);
    for (int32_t c = groups[j].first_child; c >= 0; c = groups[c].next_sibling)
        if (c != best && is_worth_joining(&groups[c], &groups[j]))
            join(groups, c, j);
}

static void join_columns(const forest *f)
{
    group *const groups = f->groups;
    for (int32_t j = 0; j < f->n; j++)
        groups[j] = (group){f->tree->counts[j], 1, f->tree->counts[j] - 1, 1, -1, -1, j, 0};
    groups[f->n] = (group){.joined = f->n};
    for (int32_t j = 0; j < f->interior; j++) {
        absorb_children(f, j);
        group *const parent = &groups[parent_of(f, j)];
        parent->subtree += groups[j].subtree;
        groups[j].next_sibling = parent->first_child;
        parent->first_child = j;
    }
    for (int32_t j = f->interior + 1; j < f->n; j++)
        join(groups, j, f->interior);
    groups[f->interior].border = 0;
    for (int32_t j = f->interior - 1; j >= 0; j--)
        groups[j].joined = groups[groups[j].joined].joined;
}

/* Small leaves with one parent share a front, or a hub would wait on each of a million. The lists
 * of children have served, and their fields now hold each parent's count and its open bundle. */
static void bundle_leaves(const forest *f)
{
    group *const groups = f->groups;
    for (int32_t j = 0; j <= f->n; j++) {
        groups[j].first_child = -1;
        groups[j].next_sibling = 0;
    }
    for (int32_t j = 0; j < f->interior; j++)
        groups[groups[parent_of(f, j)].joined].next_sibling += groups[j].joined == j;
    for (int32_t j = 0; j < f->interior; j++) {
        if (groups[j].joined != j || groups[j].next_sibling > 0)
            continue;
        group *const parent = &groups[groups[parent_of(f, j)].joined];
        group *const bundle = &groups[parent->first_child < 0 ? j : parent->first_child];
        const int64_t width = bundle->width + groups[j].width;
        const int64_t border =
            spgi_min((int64_t)bundle->border + groups[j].border, parent->width + parent->border);
        const int64_t allowed = FRONT_COST * (parent->next_sibling > CROWD ? 8LL : 1);
        if (bundle == &groups[j] || width > WIDEST_BUNDLE ||
            trapezoid(width, border) - bundle->nnz - groups[j].nnz > allowed) {
            parent->first_child = j;
            continue;
        }
        bundle->border = (int32_t)border;
        join(groups, j, parent->first_child);
    }
    for (int32_t j = 0; j < f->interior; j++)
        groups[j].joined = groups[groups[j].joined].joined;
}

/* A front adds its children's updates one after another. So in a crowd, one leaf collects those of
 * a few dozen others, and many do that at once. `first_child` holds a parent's current collector,
 * and `subtree` how many that has taken. */
static void foster_leaves(const forest *f)
{
    group *const groups = f->groups;
    for (int32_t j = 0; j <= f->n; j++)
        groups[j].first_child = groups[j].subtree = 0;
    for (int32_t j = f->interior - 1; j >= 0; j--) {
        group *const parent = &groups[groups[parent_of(f, j)].joined];
        const int32_t size = parent->width + parent->border;
        if (groups[j].joined != j || groups[j].next_sibling > 0 || parent->next_sibling <= CROWD ||
            size == 0 || size > LARGEST_FOSTER_BORDER)
            continue;
        if (parent->subtree++ % FOSTER_CHILDREN == 0) {
            parent->first_child = j;
            continue;
        }
        group *const collector = &groups[groups[j].foster = parent->first_child];
        collector->border = (int32_t)spgi_min(size, collector->border + groups[j].border);
    }
}

static const group *parent_node(const forest *f, int32_t j)
{
    return &f->groups[f->groups[j].foster ? f->groups[j].foster
                                          : f->groups[parent_of(f, j)].joined];
}

/* `subtree` becomes each supernode's number. */
static spg_status number_nodes(const spgi_job *job, const forest *f, spgi_supernodes *result)
{
    group *const groups = f->groups;
    int32_t count = 0;
    for (int32_t j = 0; j <= f->n; j++)
        if (groups[j].joined == j)
            groups[j].subtree = count++;
    result->count = --count;
    int32_t *const tops = spgi_job_ints(job, 3LL * count);
    result->nodes = spgi_arena_take(job->arena, count, sizeof *result->nodes);
    if (!tops || !result->nodes)
        return SPG_ERROR_OUT_OF_MEMORY;
    int32_t *const parents = tops + count;
    int32_t *const postorder = parents + count;
    for (int32_t j = 0; j < f->n; j++)
        if (groups[j].joined == j) {
            tops[groups[j].subtree] = j;
            parents[groups[j].subtree] = parent_node(f, j)->subtree;
        }
    SPGI_TRY(spgi_postorder(job, parents, count, postorder));
    for (int32_t s = 0; s < count; s++)
        groups[tops[postorder[s]]].subtree = s;
    for (int32_t s = 0, first = 0; s < count; first += result->nodes[s++].width) {
        const int32_t j = tops[postorder[s]];
        result->nodes[s] =
            (spgi_supernode){first, groups[j].width, groups[j].border, parent_node(f, j)->subtree};
        groups[j].first_child = first;
    }
    return SPG_OK;
}

spg_status spgi_find_supernodes(const spgi_job *job, int32_t n, const spgi_etree *tree,
                                const spgi_order_request *request, spgi_supernodes *supernodes)
{
    const forest f = {n, n - request->last_count, tree, request->partners,
                      spgi_arena_take(job->arena, n + 1LL, sizeof(group))};
    supernodes->order = spgi_job_ints(job, n);
    if (!f.groups || !supernodes->order)
        return SPG_ERROR_OUT_OF_MEMORY;
    join_columns(&f);
    bundle_leaves(&f);
    foster_leaves(&f);
    SPGI_TRY(number_nodes(job, &f, supernodes));
    for (int32_t alone = !f.partners; alone < 2; alone++)
        for (int32_t j = 0; j < n; j++) {
            const int32_t v = tree->order[j];
            if ((!f.partners || f.partners[v] == v) == alone)
                supernodes->order[f.groups[f.groups[j].joined].first_child++] = v;
        }
    spgi_arena_give(job->arena, f.groups);
    return SPG_OK;
}
