"""The unarmed combat chapter of Spells & Swords, by Warpspawn Games: a random brawl, in turns by side."""
