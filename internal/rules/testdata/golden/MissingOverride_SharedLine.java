class SharedLine {
  @Override public int hashCode() {
    return 1;
  }

  public boolean equals(Object other) {
    return true;
  }
}
