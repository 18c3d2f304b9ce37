/* What libpuzzlesearch-mpi calls in the main library. These are exported for it alone, under a symbol version that
   changes with each release, so that the two libraries load only as a pair. */
#ifndef PSI_PRIVATE_H
#define PSI_PRIVATE_H

#include "base/team.h"

#include <puzzlesearch/analysis.h>

/* As ps_mpi_explore and ps_mpi_solve. `unfit` is NULL, or a reason for this member to end the call in PS_INVALID.
   Only with such a reason may `team` be NULL. */
PS_API ps_status psi_team_explore(psi_team *team, const char *unfit, const ps_space *space, const void *start,
                                  const ps_options *options, ps_layers *out);
PS_API ps_status psi_team_solve(psi_team *team, const char *unfit, const ps_space *space, const void *start,
                                const void *goal, const ps_options *options, ps_result *out);

#endif
