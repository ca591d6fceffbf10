"""Section H of Sword and Axe, by P.R. Wild: unarmed combat in plotted seconds."""
