"""Making the feedback table equal to a backup. Only an operator's command runs this, since it scans."""
