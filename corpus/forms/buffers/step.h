#define STEP (1000 * FACTOR)
