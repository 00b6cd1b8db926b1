class Allman
{
	int sign(int n)
	{
		if (n < 0) // below
			return -1; // minus
		else if (n > 0) return 1;
		else
			return 0;
	}
}
