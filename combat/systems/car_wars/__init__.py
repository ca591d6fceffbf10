"""Unarmed Combat School, fan rules for Car Wars: plotted turns of attacks and blocks on 2d6."""
