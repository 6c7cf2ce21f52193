package sim

import "sync"

// pose is a heading, for looking up how the body lies. It may be used once an Obstacles has been made.
type pose int64

// The tables keep x and y apart, in 32 bits, so that a look-up is one instruction and seldom misses the cache.
var axisX, axisY, armX, armY [Headings]int32

var tabulatePoses = sync.OnceFunc(func() {
	for heading := range Headings {
		axis := Dir(int64(heading))
		arm := axis.Times(HandleOffset)
		axisX[heading], axisY[heading] = int32(axis.X), int32(axis.Y)
		armX[heading], armY[heading] = int32(arm.X), int32(arm.Y)
	}
})

// axis is the heading's direction.
func (p pose) axis() Vec { return Vec{int64(axisX[p&(Headings-1)]), int64(axisY[p&(Headings-1)])} }

// arm leads from the body's centre to the fore handle. The aft one lies opposite, since truncation is symmetric.
func (p pose) arm() Vec { return Vec{int64(armX[p&(Headings-1)]), int64(armY[p&(Headings-1)])} }

// offset leads from the body's centre to a disc's.
func (p pose) offset(disc int) Vec { return p.axis().Times(discOffsets[disc]) }

// roughCentre is a disc's centre to within a micrometre on each axis. Rounding down is quicker than truncating.
func roughCentre(pos, axis Vec, disc int) Vec {
	const shift = 12 // One
	return Vec{pos.X + axis.X*discOffsets[disc]>>shift, pos.Y + axis.Y*discOffsets[disc]>>shift}
}
