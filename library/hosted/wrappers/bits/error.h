// glibc wraps error() here only to tell an optimiser when it returns, and needs __builtin_va_arg_pack for that.
