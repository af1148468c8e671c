// The scans are defined beside the reduction, which is made from them.
#include <cooperative_groups/reduce.h>
