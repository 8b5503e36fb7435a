// C17 Annex G and 7.30: infinite complex numbers, and wide characters beyond ASCII.
// mode: run
// oracle: gcc-12
#include <assert.h>
#include <complex.h>
#include <locale.h>
#include <math.h>
#include <wctype.h>

static int is(double complex z, double real, double imaginary) { return creal(z) == real && cimag(z) == imaginary; }

int main(void) {
  double complex huge = CMPLX(INFINITY, 1), lost = CMPLX(INFINITY, NAN), one = CMPLX(1, 1), zero = 0;
  assert(is(huge * 2, INFINITY, 2) && is(lost * one, INFINITY, INFINITY));
  assert(is(one / zero, INFINITY, INFINITY) && is(one / huge, 0, 0));
  assert(signbit(cimag(1 - zero)));
  assert(is(cexp(CMPLX(INFINITY, 0)), INFINITY, 0) && is(csqrt(CMPLX(NAN, INFINITY)), INFINITY, INFINITY));
  assert(is(ctanh(huge), 1, 0) && is(cacos(huge), 0, -INFINITY) && is(catanh(huge), 0, acos(0)));

  assert(!iswalpha(0xE9) && towupper(0xE9) == 0xE9);
  assert(setlocale(LC_ALL, "C.UTF-8"));
  assert(iswlower(0xE9) && towupper(0xE9) == 0xC9 && iswspace(0x2003) && iswpunct(0xA0) && !iswdigit(0x660));
}
