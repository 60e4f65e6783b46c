#define VALUE 617
