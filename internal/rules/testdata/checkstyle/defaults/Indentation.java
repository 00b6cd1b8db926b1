package indentation;

class Indentation {
  /**
   * Adds.
   */
  int add(int a, int b) {
      // The sum.
      int sum = a
          + b;
        return sum;
  }
}
