/* The plan as a picture: a card for each call, with a cell for each of its branches. */
#pragma once

#include "export/export.h"
#include "export/markup.h"

typedef struct {
    const WscExport *export;
    const double *counted; /* how many recorded calls took each edge; or NULL */
    int most_calls;        /* of a larger plan, only the busiest calls are drawn */
} WscPicture;

/* Fills an empty svg element. Returns how many calls it left out. */
int wsc_picture_draw(const WscPicture *picture, xmlNode *svg);

bool wsc_export_svg(const WscExport *export, GString *out, WscDiags *diags);
