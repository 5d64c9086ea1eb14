/* Private to report/: the interface that every kind of block implements, and the functions that create
 * blocks. */
#ifndef METAPHI_SUPPORT_REPORT_BLOCK_H
#define METAPHI_SUPPORT_REPORT_BLOCK_H

#include "support/report/report.h"

typedef struct ReportBlock ReportBlock;

typedef struct {
    void (*text)(const ReportBlock *block, ReportFormat format, GString *out); /* whole lines, or nothing */
    void (*html)(const ReportBlock *block, GString *out);
    void (*csv)(const ReportBlock *block, GString *out); /* nullptr for a block without data */
    void (*clear)(ReportBlock *block);                   /* nullptr if the block owns only report strings */
    bool is_table;
    void (*svg)(const ReportBlock *block,
                GString *out); /* a standalone document, or nothing; may be nullptr */
    bool is_plot;
} ReportBlockKind;

/* The first member of every block. */
struct ReportBlock {
    const ReportBlockKind *kind;
    Report *report;
    const char *title; /* or nullptr */
    bool html_only;
};

/* Appends a zeroed block of `size` bytes. */
void *block_new(Report *report, const ReportBlockKind *kind, size_t size, const char *title);

/* Returns the last block if it has this `kind` and can be extended, and otherwise nullptr. */
void *block_find_extensible(Report *report, const ReportBlockKind *kind);

/* Returns a valid UTF-8 copy of `text` that lives as long as the report, or nullptr if `text` is nullptr. */
const char *block_copy_string(const ReportBlock *block, const char *text);

void block_choose_for_csv(Report *report, const ReportBlock *block);

/* The only kind whose lines do not get the comment prefix. */
extern const ReportBlockKind code_kind;

#endif
