class Door {
	void leave() {
		open();
		shut();
	}
}
